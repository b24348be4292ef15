import { countOf, WRITTEN_COUNT } from '@/lib/base/words/phrases';
import { firstMatch, type Wish } from './wish';

const CABIN = /(?<!\b(?:not|no) )\b(premium(?: economy)?|business class|first class|economy class)\b/i;
const CABINS: Record<string, Wish['cabin']> = {
  premium: 'premium_economy',
  business: 'business',
  first: 'first',
  economy: 'economy',
};
const BAGS = new RegExp(`\\b${WRITTEN_COUNT} (?:(?:checked|hold) )?(?:bags?|suitcases?)( each)?\\b`, 'i');
const INFANTS = new RegExp(`(?:\\b${WRITTEN_COUNT} )?\\b(bab(?:y|ies)|infants?|newborns?)\\b`, 'i');
const FLEXIBLE = /(?<!\b(?:not|no) |non-)\b(flex(?:ible)?(?: fare| ticket)?|refundable)\b/i;
const ROUND_TRIP = /(?<!\b(?:not|no) )\b(return(?:ing)?|round[ -]trip|and back)\b/i;
const NAME = "\\p{Lu}[\\p{L}'-]+(?: \\p{Lu}[\\p{L}'-]+){1,3}";
const NAMES = new RegExp(
  `\\b(?:for|[Pp]assengers?(?: are| is|:)?|names?(?: are| is|:)) (${NAME}(?:(?:,| and|, and) ${NAME})*)`,
  'u',
);

/** The text less its cabin, bags, fare and names, so that none of them is taken for a place or a count of people. */
export const withoutExtras = (text: string): string =>
  [NAMES, CABIN, BAGS, FLEXIBLE].reduce((rest, pattern) => rest.replace(pattern, ','), text);

/** What a request for a flight says beyond where, when and how many. */
export function readExtras(text: string): Wish {
  const [, bags, each] = BAGS.exec(text) ?? [];
  const [, babies, baby] = INFANTS.exec(text) ?? [];
  return {
    cabin: CABINS[firstMatch(text, CABIN)?.toLowerCase().split(' ')[0] ?? ''],
    bags: bags === undefined ? undefined : { count: countOf(bags), isEach: each !== undefined },
    infants: baby === undefined ? undefined : babies ? countOf(babies) : baby.endsWith('s') ? 2 : 1,
    flexible: FLEXIBLE.test(text) || undefined,
    roundTrip: ROUND_TRIP.test(text) || undefined,
    passengers: firstMatch(text, NAMES)?.split(/,? and |, /),
  };
}
