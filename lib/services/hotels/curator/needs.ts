import { parseAmount } from '@/lib/base/money';
import { quoted, Refusal } from '@/lib/base/refusal';
import { dateReadings } from '@/lib/kernel/input/dates';
import { CURRENCY } from '@/lib/services/hotels/fixtures/venue';
import { addDays, type Dates, type Party } from '@/lib/services/hotels/stays/request';
import { DOG_WORDS, plain } from './vocabulary';

/** What rules a venue out, as opposed to what ranks it. */
export interface Needs {
  party: Party;
  /** No dog may be staying there at all. */
  dogFree: boolean;
  /** An animal that no venue takes. */
  otherPet?: string | undefined;
  stepFree: boolean;
  adultsOnly: boolean;
  maxNightlyMinor?: number | undefined;
  maxTotalMinor?: number | undefined;
  /** The length of the stay, when its dates are not known. */
  nights?: number | undefined;
  dates?: Dates | undefined;
}

const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const COUNT = `(\\d{1,2}|${NUMBERS.join('|')})`;
const DOG = `(?:(?:${DOG_WORDS.join('|')})s?|(?:four[ -]legged|furry) (?:friend|companion)s?)`;
const CHILD =
  '(?:kids?|child|children|toddlers?|bab(?:y|ies)|teen(?:ager)?s?|sons?|daughters?|little ones?|grandchildren|grandkids)';
const FILLER = '(?:(?:a|an|any|the|our|my|other|small|big|barking|of|near|around) ){0,3}';
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DAY = '\\d{1,2}(?:st|nd|rd|th)?';

const pattern = (source: string): RegExp => new RegExp(`\\b(?:${source})\\b`, 'g');

/** "We can't go anywhere without the dog" is two negatives, and means that the dog is coming. */
const INSEPARABLE = /(?:n't|\bnot|cannot|never) (?:\w+ ){1,4}?(?:without|leave|leaving) /g;

const NOT_BRINGING = (who: string): RegExp =>
  pattern(
    `(?:not|n't|without|never) (?:be )?(?:bring|tak|hav)\\w* ${FILLER}${who}|leaving ${FILLER}${who}|${who} (?:is |are |will be )?(?:stay\\w* )?(?:at home|behind|in kennels)|` +
      `(?:don't|do not|doesn't|does not) (?:need|have)(?: to be| to allow| to take)? ${FILLER}${who}(?:[ -]friendly)?|without (?:the|our|my) ${who}`,
  );
const AVOIDING = (who: string): RegExp =>
  pattern(
    `(?:no|not|without|avoid\\w*|hates?|dislikes?|away from|free (?:of|from)|allerg\\w* to|(?:afraid|scared|terrified|frightened|fear|phobia|nervous) (?:of|around)|` +
      `(?:can't|cannot|don't|do not|doesn't|does not) (?:stand|like|want|allow|take|accept|be))(?: to be)? ${FILLER}(?:\\w+ (?:or|and) )?${who}|` +
      `(?:don't|do not|won't|rather not|can't|cannot) (?:want|stay|be|share) (?:\\w+ ){0,4}?(?:with|allows?|takes?|has|near|around) (?:any |other )?${who}|` +
      `${who}[ -](?:free|allerg\\w*|phobia)|${who} (?:are |is )?(?:not allowed|banned)`,
  );
const STEP_FREE = pattern(
  'wheel ?chairs?|powerchair|step[ -]?free|accessib\\w+|disab\\w+|mobility|ground[ -]floor|level access|roll[ -]in|zimmer|walking (?:frame|stick)|rollator|crutches|' +
    "(?:no|without|avoid\\w*|(?:can't|cannot|can not|unable to|doesn't|don't) (?:\\w+ ){1,2}?|(?:trouble|difficulty|struggles?|bad) with) ?(?:any |the )?(?:stairs|steps)|" +
    '(?:stairs|steps) are (?:a problem|difficult|hard|impossible)|needs? an? (?:lift|elevator)',
);

const has = (text: string, expression: RegExp): boolean => text.search(expression) >= 0;

function countOf(text: string, source: string): number | undefined {
  const found = new RegExp(`\\b(?:${source})\\b`).exec(text)?.slice(1).find(Boolean);
  return found === undefined ? undefined : NUMBERS.indexOf(found) + 1 || Number(found);
}

function readParty(text: string): Party {
  const dogs =
    countOf(
      text,
      `${COUNT} (?:\\w+ ){0,2}?(?<!(?:and|with|adults|people|nights|us|plus|a|our|my) )(?:${DOG_WORDS.join('|')})s`,
    ) ?? (has(text, pattern(`both (?:\\w+ )?${DOG}`)) ? 2 : Number(has(text, pattern(DOG))));
  const everyone = countOf(
    text,
    `(?:family|party|group) of ${COUNT}|${COUNT} (?:of us|people|persons|guests|friends|colleagues)|(?:sleeps?|sleeping|we are|we're|for) ${COUNT}(?! ?(?:nights?|days?|weeks?|pounds|quid|adults?|st|nd|rd|th|${MONTH}|${CHILD}|${DOG}|[-/]))`,
  );
  const children = countOf(text, `${COUNT} (?:\\w+ )?${CHILD}`) ?? Number(has(text, pattern(`${CHILD}|family`)));
  const couples = countOf(text, `${COUNT} couples`);
  const pair = has(
    text,
    pattern('couple|romantic|honeymoon|anniversary|wife|husband|partner|girlfriend|boyfriend|we|us|our'),
  )
    ? 2
    : 1;
  const adults =
    countOf(text, `${COUNT} (?:adults?|grown[ -]?ups)`) ??
    (couples && 2 * couples) ??
    (everyone ? Math.max(1, everyone - children) : pair);
  return { adults, children: Math.max(children, (everyone ?? 0) - adults), dogs };
}

function readBudget(text: string): Pick<Needs, 'maxNightlyMinor' | 'maxTotalMinor'> {
  const amount = '(\\d(?:[\\d.,]{0,12}\\d)?)';
  const limit = '(?:under|below|less than|at most|up to|max(?:imum)?(?: of)?|no more than|budget(?: of| is)?:?)';
  const unmarked = `${limit} ${amount}(?![\\d.,]*\\d| ?(?:nights|days|miles|min|people|adults|guests|km|hours|s\\b|years))|\\b${amount}(?= ?(?:a|per|/) ?night)`;
  // The last amount is the top of a range.
  const match = [
    ...text.matchAll(
      new RegExp(
        `(?:[£€$] ?\\d+ ?(?:-|–|to) ?)?([£€$]|gbp )? ?(?:(?<=[£€$] ?|gbp |[£€$] ?\\d+ ?(?:-|–|to) ?)${amount}|${amount} ?(pounds|quid|gbp|euros?|dollars))|${unmarked}`,
        'g',
      ),
    ),
  ].at(-1);
  if (!match) return {};
  const typed = match[2] ?? match[3] ?? match[5] ?? match[6] ?? '';
  const parsed = parseAmount(typed, CURRENCY);
  if (!parsed.ok || /[€$]|euro|dollar/.test(match[0])) {
    const problem = parsed.ok ? 'Prices here are in GBP, and nothing is converted.' : parsed.problem;
    throw new Refusal('request_invalid', `intent has the budget ${quoted(match[0].trim())}. ${problem}`, {
      hint: 'Write it as "under £150 a night", or set constraints.maxNightlyMinor.',
    });
  }
  const after = text.slice(match.index + match[0].length, match.index + match[0].length + 30);
  const isTotal =
    /^\W*(?:pounds )?(?:in total|total|in all|all in|altogether|overall|for (?:the|a|\w+ nights))/.test(after) ||
    /total (?:budget|of)/.test(text);
  return isTotal ? { maxTotalMinor: parsed.minor } : { maxNightlyMinor: parsed.minor };
}

function readDates(text: string, nights: number | undefined, today: string): Dates | undefined {
  // "3 to 5 March" is written out, so that each date can be read alone.
  const spelled = text.replace(
    new RegExp(`(?<![\\d-])(${DAY}) ?(?:-|–|to|until) ?(${DAY}) (${MONTH}(?:,? \\d{4})?)`, 'g'),
    '$1 $3 to $2 $3',
  );
  const found =
    spelled.match(
      pattern(
        `\\d{4}[-/]\\d\\d?[-/]\\d\\d?|\\d\\d?/\\d\\d?/\\d{4}|(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY})(?:,? \\d{4})?`,
      ),
    ) ?? [];
  const statedYear = /\b\d{4}\b/.exec(found.join(' '))?.[0];

  const [checkIn, checkOut] = found.flatMap((written) => {
    const years = /\d{4}/.test(written)
      ? ['']
      : statedYear
        ? [statedYear]
        : [0, 1].map((ahead) => Number(today.slice(0, 4)) + ahead);
    const readings = years.flatMap((year) => dateReadings(`${written} ${year}`));
    if (years.length > 1) return readings.find((date) => date >= today) ?? [];
    if (readings.length === 1 || (readings.length === 0 && /[a-z]{3}/.test(written) && !/\d{4}/.test(written)))
      return readings;
    throw new Refusal(
      'request_invalid',
      `intent has the date ${quoted(written)}, which ${readings.length > 1 ? `could be ${readings.join(' or ')}` : 'does not exist'}.`,
      {
        hint: 'Write dates as YYYY-MM-DD, or set constraints.dates.',
      },
    );
  });
  return checkIn === undefined ? undefined : { checkIn, checkOut: checkOut ?? addDays(checkIn, nights ?? 1) };
}

/** Reads the hard needs in an intent. `wishes` is what is left to rank by, without the things that it rules out. */
export function readNeeds(intent: string, today: string): { needs: Needs; wishes: string } {
  const whole = plain(intent).replace(/\s+/g, ' ');
  const present = whole
    .replace(INSEPARABLE, ' with ')
    .replace(NOT_BRINGING(DOG), ' ')
    .replace(NOT_BRINGING(CHILD), ' ');
  const wishes = present.replace(AVOIDING(DOG), ' ').replace(AVOIDING(CHILD), ' ');
  const nights =
    countOf(whole, `${COUNT}[ -]nights?`) ??
    (has(whole, pattern('weekend')) ? 2 : has(whole, pattern('a week')) ? 7 : undefined);
  const party = readParty(wishes);

  const needs = {
    party,
    dogFree: party.dogs === 0 && has(present, AVOIDING(DOG)),
    otherPet: /\b(?:our|my|a|the|with|two) (cat|kitten|rabbit|parrot|horse|ferret)s?\b(?! allerg)|\b(cat)[ -]friendly/
      .exec(wishes)
      ?.slice(1)
      .find(Boolean),
    stepFree: has(whole, STEP_FREE),
    adultsOnly: party.children === 0 && (has(present, AVOIDING(CHILD)) || has(whole, pattern('adults?[ -]only'))),
    ...readBudget(whole),
    nights,
    dates: readDates(whole, nights, today),
  };
  return { needs, wishes };
}
