import { z } from 'zod';
import { VENUES } from '@/lib/services/hotels/fixtures/venues';
import { tokenize } from './vocabulary';

const DISTINCTIVE_LETTERS = 8;
/** After one of these, "grand" describes a place and does not name it. */
const DESCRIBING = ['a', 'something', 'somewhere', 'very'];

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];

/** By the first two words of its name, or by a first word with too many letters to be an ordinary one. */
export function namesVenue(text: string, name: string): boolean {
  const [first, second] = wordsOf(name).filter((word) => word !== 'the');
  const words = wordsOf(text);
  return words.some(
    (word, at) =>
      word === first &&
      (word.length >= DISTINCTIVE_LETTERS ||
        (second ? words[at + 1] === second : !DESCRIBING.includes(words[at - 1] ?? ''))),
  );
}

export const namedRoom = z.object({ venueId: z.string(), unitId: z.string(), name: z.string() });

const spaced = (text: string): string => ` ${tokenize(text.replace(/['’]/g, '')).join(' ')} `;

/** The rooms that a text names in full, last named first. A name of one word, such as Hide, needs its capital. */
export function roomsNamedIn(text: string): z.output<typeof namedRoom>[] {
  const said = spaced(text);
  return VENUES.flatMap(({ id: venueId, units }) =>
    units.map(({ id: unitId, name: full }) => ({ venueId, unitId, name: full.replace(/^The /, '') })),
  )
    .filter(({ name }) => said.includes(spaced(name)) && (name.includes(' ') || text.includes(name)))
    .sort((a, b) => said.lastIndexOf(spaced(b.name)) - said.lastIndexOf(spaced(a.name)));
}
