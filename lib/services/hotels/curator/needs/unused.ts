import { Refusal } from '@/lib/base/refusal';
import { namesSomeone } from '@/lib/base/words/party';
import { has, plain, words } from '@/lib/base/words/phrases';
import { namesVenue } from '@/lib/services/hotels/curator/names';
import { stemOf, type Topic, tokenize, topicOf } from '@/lib/services/hotels/curator/vocabulary';
import { REGION } from '@/lib/services/hotels/fixtures/venue';
import { VENUES } from '@/lib/services/hotels/fixtures/venues';
import { readUndatedNeeds } from './read-needs';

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

/** In a form that can be compared. */
function needsIn(text: string): string {
  try {
    return JSON.stringify(readUndatedNeeds(text).needs);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Words that ask for nothing by themselves. No word of denial, number, time or kind is among them. */
const COURTESIES = new Set(
  words(`
    a about actually all also am an and any anything anywhere are around as asap at available be been best book booking bring bringing but buy by
    can cheers come coming could do does fancy find fine for from get give go going good got grab great has have hello help here hey hi hmm how i
    i'd i'll i'm i've id if im in instead into is it it's its just kindly know let let's like look looking lovely make may me mine much my need
    needs nice now of oh ok okay on one ones our out perhaps please pls purchase put rather really recommend reserve search see shall should show
    so some something somewhere sorry sort sure take takes taking tell thank thanks that the then there this to too try up us want wanna
    we we'd we'll we're what what's when where which who will with would yeah yep yes you your
  `),
);
const DENIALS = /^(no|not|non|never|without|except|avoid|excluding|\w+n't)$/;
const NUMBER = /^(\d+|two|three|four|five|six|seven|eight|nine|ten)$/;
const WORD = /[£€$]?[\p{L}\p{N}]+(?:['’.,:/&-][\p{L}\p{N}]+)*/gu;
/** Each trial reads the whole text again. A word past these is reported unused. */
const MAX_TRIALS = 30;

/** Without its number, "our two kids" is still taken for two, so a number is tried as another. */
const standInFor = (word: string): string => (!NUMBER.test(word) ? '' : /^(7|seven)$/.test(word) ? '8' : '7');

/**
 * The phrases of a text that were made no use of. A word counts as used only when it is a courtesy, when it `isTaken`, or
 * when the needs are different without it, so a wording that nobody foresaw is reported.
 */
function unusedPhrases(text: string, isTaken: (word: string) => boolean): string[] {
  const whole = needsIn(text);
  const isIdle = (word: string): boolean => COURTESIES.has(word) || isTaken(word);
  let trials = 0;
  const found = [...text.matchAll(WORD)].map(({ 0: written, index: start }) => {
    const [word, end] = [plain(written), start + written.length];
    const isUnused =
      !isIdle(word) &&
      !word.split('-').every(isIdle) &&
      (++trials > MAX_TRIALS || needsIn(text.slice(0, start) + standInFor(word) + text.slice(end)) === whole);
    return { word, start, end, isUnused };
  });

  const phrases: { start: number; end: number }[] = [];
  for (const [at, token] of found.entries()) {
    // A denial, a number or a word that ranks is shown with the word that it is about, as in "two rooms" and "sea view".
    const isDenial = DENIALS.test(token.word);
    const next = isDenial ? found.slice(at + 1, at + 4).find(({ word }) => !COURTESIES.has(word)) : found[at + 1];
    const isJoined = next && !/[,.;:!?]/.test(text.slice(token.end, next.start));
    const leads =
      isJoined &&
      (isDenial ? token.isUnused || next.isUnused : next.isUnused && (NUMBER.test(token.word) || ranks(token.word)));
    if (!leads && !token.isUnused) continue;
    const [last, end] = [phrases.at(-1), leads ? next.end : token.end];
    if (last && token.start <= last.end + 1) last.end = Math.max(last.end, end);
    else phrases.push({ start: token.start, end });
  }
  return [...new Set(phrases.map(({ start, end }) => text.slice(start, end)))];
}

/** What an intent says, beside its dates and the rooms that it names, that neither rules a venue out nor ranks it. */
export function unusedIn(undated: string, rooms: { name: string }[]): string[] {
  const named = wordsOfVenuesIn(undated);
  const text = rooms.reduce(
    (left, { name }) => left.replace(new RegExp(name.replace("'", "['’]?"), 'gi'), ','),
    undated,
  );
  const isTaken = (word: string): boolean =>
    OF_ANY_STAY.has(word) || ranks(word) || named.includes(word) || namesSomeone(word) || has(word, 'step-free|wi-fi');
  return unusedPhrases(text, isTaken);
}
