import { VENUES } from '@/lib/services/hotels/fixtures/venues';
import { tokenize } from './vocabulary';

export interface NamedRoom {
  venueId: string;
  unitId: string;
  name: string;
}

const spaced = (text: string): string => ` ${tokenize(text.replace(/['’]/g, '')).join(' ')} `;

/** The rooms that a text names in full, last named first. A name of one word, such as Hide, needs its capital. */
export function roomsNamedIn(text: string): NamedRoom[] {
  const said = spaced(text);
  return VENUES.flatMap(({ id: venueId, units }) =>
    units.map(({ id: unitId, name: full }) => ({ venueId, unitId, name: full.replace(/^The /, '') })),
  )
    .filter(({ name }) => said.includes(spaced(name)) && (name.includes(' ') || text.includes(name)))
    .sort((a, b) => said.lastIndexOf(spaced(b.name)) - said.lastIndexOf(spaced(a.name)));
}
