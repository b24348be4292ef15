import { parseAmount } from '@/lib/base/money';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import { anyOf, CHILD, has, NOT, someWords } from '@/lib/base/words/phrases';
import { CURRENCY } from '@/lib/services/hotels/fixtures/venue';

export interface Budget {
  maxNightlyMinor?: number | undefined;
  maxTotalMinor?: number | undefined;
}

const AMOUNT = '(\\d(?:[\\d.,]{0,12}\\d)?)(?![\\d.,]*\\d)';
const SIGN = '(?:[£€$]|gbp) ?';
const CEILING = anyOf(
  'under|below|less than|at most|up to|max(?:imum)?(?: of)?|budget(?: of| is)?:?',
  `(?:no|nothing|${NOT}) ${someWords(3)}(?:more than|over|above)`,
);
const NOT_MONEY = ` ?(?:nights|days|miles|min|people|adults|guests|km|hours|years|of us|s\\b|${CHILD})`;
const PRICE = new RegExp(
  anyOf(
    `${SIGN}(?:\\d+ ?(?:-|–|to|and) ?(?:${SIGN})?)?${AMOUNT}`,
    `\\b${AMOUNT} ?(?:pounds|quid|gbp|euros?|dollars)`,
    // "A child under 5" is an age.
    `(?<!${CHILD} (?:is |are )?)\\b${CEILING} ${AMOUNT}(?!${NOT_MONEY}| ?(?:euro|dollar))`,
    `\\b${AMOUNT}(?= ?(?:a|per|/) ?night)`,
  ),
  'g',
);
const FOR_THE_STAY = /^\W*(?:pounds )?(?:in total|total|in all|all in|altogether|overall|for (?:the|a|\d+ nights))/;
const FOR_SOMETHING_ELSE = /^ (?:for|on) (?:meals|food|dinner|drinks|travel|the train|petrol)/;

function minorOf({ 0: written, ...groups }: RegExpExecArray): number {
  const parsed = parseAmount(groups[1] ?? groups[2] ?? groups[3] ?? groups[4] ?? '', CURRENCY);
  if (parsed.ok && !/[€$]|euro|dollar/.test(written)) return parsed.minor;
  const problem = parsed.ok ? 'Prices here are in GBP, and nothing is converted.' : parsed.problem;
  throw invalidRequest(
    `intent has the budget ${quoted(written)}. ${problem}`,
    'Write it as "under £150 a night", or set constraints.maxNightlyMinor.',
  );
}

/** A range counts by its top. Of several limits, the lowest holds. */
export function readBudget(text: string): Budget {
  const budget: Budget = {};
  for (const price of text.matchAll(PRICE)) {
    const after = text.slice(price.index + price[0].length);
    if (FOR_SOMETHING_ELSE.test(after)) continue;
    const isTotal = FOR_THE_STAY.test(after) || has(text.slice(0, price.index), 'total (?:budget|of)');
    const limit = isTotal ? 'maxTotalMinor' : 'maxNightlyMinor';
    budget[limit] = Math.min(budget[limit] ?? Infinity, minorOf(price));
  }
  return budget;
}
