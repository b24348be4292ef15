import { stemmer } from 'stemmer';
import { DOG_WORDS, plain, words } from '@/lib/base/words/phrases';

/** Each topic's synonyms. A search for any of them is a search for the topic. */
const SYNONYMS = {
  dogs: DOG_WORDS,
  access: words('access accessible wheelchair disabled disability mobility stepfree stairs lift elevator hoist'),
  food: words(
    'food foodie eat dinner dine dining restaurant gourmet cuisine gastronomic meal lunch chef seafood tasty',
  ),
  family: words('family kid child children toddler baby teenager son daughter grandchildren'),
  romance: words('romance romantic couple honeymoon anniversary proposal valentine intimate'),
  quiet: words('quiet peace peaceful calm tranquil secluded remote silent retreat unwind restful noisy noise loud'),
  walking: words('walk hike hiking ramble trail cycle cycling bike outdoors'),
  sea: words('sea seaside beach coast coastal ocean seafront shore sand'),
  spa: words('spa pamper massage sauna pool swim wellness luxury luxurious indulgent'),
  budget: words('budget cheap cheapest affordable inexpensive bargain value backpacker student thrifty'),
  work: words('work business wifi internet desk meeting conference laptop'),
  history: words('history historic heritage ancient traditional medieval georgian'),
  nightlife: words('nightlife cocktail theatre club lively city urban'),
  nature: words('nature wildlife bird birdwatching birding seal otter stargazing star wild countryside'),
  parking: words('parking park car charger ev drive'),
  train: words('train rail railway station'),
};

export type Topic = keyof typeof SYNONYMS;

const STOP_WORDS = new Set(
  words(`
    a about after all also am an and any anything anywhere are as at be been best bring bringing but by can could do does find for friendly from get go
    good got great has have help hi how i id if im in into is it its just know like looking lovely me most much my near need nice night nights no not of
    on one or our ours out place places please recommend really s see should show so some someone something somewhere stay staying t take takes tell that the
    their them there they this to too trip two up us user very visit want was we weekend were what whats when where which who why will with would you your
    hotel hotels venue venues room rooms eastshire allow allowed offer break away available
  `),
);

const topicByStem = new Map(
  Object.entries(SYNONYMS).flatMap(([topic, list]) => list.map((word) => [stemmer(word), topic as Topic])),
);

export const tokenize = (text: string): string[] =>
  plain(text)
    .replace(/\b(step|wi)[ -](free|fi)\b/g, '$1$2')
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** A word's stem, or nothing for a word that carries no meaning here. */
export const stemOf = (word: string): string | undefined =>
  STOP_WORDS.has(word) || /^\d+$/.test(word) ? undefined : stemmer(word);

export const topicOf = (word: string): Topic | undefined => topicByStem.get(stemOf(word) ?? '');

export const topicsIn = (text: string): Topic[] => [...new Set(tokenize(text).flatMap((word) => topicOf(word) ?? []))];
