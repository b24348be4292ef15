import { Refusal } from '@/lib/base/refusal';
import { namesSomeone } from '@/lib/base/words/party';
import { has, words } from '@/lib/base/words/phrases';
import { namesVenue } from '@/lib/services/hotels/curator/venue-names';
import { stemOf, tokenize, topicOf } from '@/lib/services/hotels/curator/vocabulary';
import { REGION, type Topic } from '@/lib/services/hotels/fixtures/venue';
import { VENUES } from '@/lib/services/hotels/fixtures/venues';
import { readUndatedNeeds } from './read-needs';
import { unusedPhrases } from './unused-phrases';

/** They say only that a stay is wanted, or go with a need that other words make. */
const OF_ANY_STAY = new Set(
  words(`
    ${REGION.toLowerCase()} accommodation adult adults allow allowed allows away break check check-in escape friendly getaway guest guests holiday hotel hotels
    lodging max myself near night people per person place places pounds room sleep stay staying travelling trip under user venue weekend welcome
  `),
);

/** The venues' towns, kinds and characters, which rank them as topics do. */
const TRAITS = new Set(
  VENUES.flatMap(({ town, venueType, character }) => tokenize([town, venueType, ...character].join(' '))).filter(
    (word) => stemOf(word) && !OF_ANY_STAY.has(word),
  ),
);

/** These rule venues out, and so are among the needs. */
const HARD_TOPICS: Topic[] = ['dogs', 'access', 'family'];

const ranks = (word: string): boolean => TRAITS.has(word) || topicOf(word) !== undefined;

const wordsOfVenuesIn = (text: string): string[] =>
  VENUES.flatMap(({ name }) => (namesVenue(text, name) ? tokenize(name) : []));

/** The words that only rank venues, so that none is sure to meet them. */
export function preferredIn(wishes: string): string[] {
  const named = wordsOfVenuesIn(wishes);
  const isHard = (word: string): boolean => HARD_TOPICS.some((topic) => topic === topicOf(word));
  return [...new Set(tokenize(wishes))].filter((word) => ranks(word) && !isHard(word) && !named.includes(word));
}

function needsIn(text: string): unknown {
  try {
    return readUndatedNeeds(text).needs;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** What an intent says, beside its dates and the rooms that it names, that neither rules a venue out nor ranks it. */
export function unusedIn(undated: string, roomNames: string[]): string[] {
  const named = wordsOfVenuesIn(undated);
  const text = roomNames.reduce(
    (left, name) => left.replace(new RegExp(name.replace("'", "['’]?"), 'gi'), ','),
    undated,
  );
  return unusedPhrases(text, {
    read: needsIn,
    takes: (word) =>
      OF_ANY_STAY.has(word) ||
      ranks(word) ||
      named.includes(word) ||
      namesSomeone(word) ||
      has(word, 'step-free|wi-fi'),
    qualifies: ranks,
  });
}
