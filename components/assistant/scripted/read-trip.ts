import { statedParty } from '@/lib/base/words/party';
import { countOf, WRITTEN_COUNT } from '@/lib/base/words/phrases';
import { readExtras, withoutExtras } from './read-extras';
import { firstMatch, type Question, type Wish } from './wish';

/** Words that end a place's name, or stand before it. */
const BREAKS =
  `a actually an and any anything are around as at available be below book but buy by can cheap cheaper cheapest
  cost costs could departing direct do earliest fare fares fastest find flight flights flt fly flying for get go going grab have head hello hi how i
  i'd i'm in instead is it just leave leaving less like look looking make max me much my need next no nonstop of ok on one one-way
  or plane please purchase quickest reserve return returning round round-trip search see seat seats show sometime sorry take thanks that the then there this
  ticket tickets travel travelling trip under up us want way we what what's which with would yes you`.split(/\s+/);
const BREAK = new RegExp(
  `(?<![\\p{L}'-])(?:${BREAKS.join('|')})(?![\\p{L}'-])|[,;:?!()]|\\.(?: |$)|\\S*\\d\\S*`,
  'giu',
);
const PLACE = "((?:(?!from |to )[\\p{L}'.-]+ ){1,5})";
const LONGEST_PLACE = 64;
/** Someone who is only mentioned, as in "to visit my mum", takes no seat. */
const TRAVELS_TOO =
  /\b(and (me|I|myself)|(me|myself|us)(, \w+| and| plus)|(with|plus) (my|our|the|an?|\d|two|three)|of us|family of|adults?|couples)\b/i;
const SOMEONE_VISITED = /\b(visit|see|meet)(ing)? (my|our) \w+/gi;
const NONSTOP =
  /(?<!\b(?:not|be) )\b(direct|non-?stop|(no|without( an?)?) (stops?|stopovers?|layovers?|connections?|changes?))\b/i;
const ANY_STOPS = /\b(a (stop|connection) is (fine|ok)|with a (stop|connection))\b/i;
const [NUMBER, UNIT] = ['\\d(?:[\\d.,]*\\d)?', '(?:[€£$]|euros?|eur|pounds|gbp|dollars|usd)'];
/** Any sum of money in a request for a flight is a limit, and so is a bare number after a word such as "under". */
const BUDGETS = [
  `\\b(?:under|below|less than|at most|up to|max(?:imum)?|no more than|budget(?: of| is)?) ([€£$]?${NUMBER}(?: ?${UNIT})?)`,
  `([€£$]${NUMBER}|${NUMBER} ?${UNIT}(?![a-z]))`,
].map((pattern) => new RegExp(pattern, 'i'));

function readPlaces(message: string, asked: Question | undefined): Pick<Wish, 'origin' | 'destination'> {
  const text = `${message
    .replace(/\b(?:out of|(?:leaving|departing)(?! from| on)(?= \p{L})|(?:I'm|I am|we're|we are) in)\b/giu, 'from')
    .replace(
      /\b(?:into|bound for|to be in|arriving (?:in|at)|(?:to )?visit(?:ing)?|(?:meeting|conference|wedding) in)\b|→|->| [-–] |–/gi,
      ' to ',
    )
    .replace(/\bbetween (.+?) and /i, 'from $1 to ')
    .replace(/\b([A-Z]{3})[-/ ]([A-Z]{3})\b/, '$1 to $2')
    // Clermont-Ferrand is one place, so a hyphen makes a route only where nothing else does.
    .replace(/(?<!\b(?:from|to) .*)\b(\p{Lu}\p{Ll}+)-(\p{Lu}\p{Ll}+)(?!.* to )/u, asked ? '$&' : '$1 to $2')
    .replace(/\bSt\. /gi, 'St ')
    .replace(BREAK, ' | ')} `.replace(/\s+/g, ' ');
  const find = (pattern: string): string | undefined => {
    const place = new RegExp(pattern, 'iu').exec(text)?.[1]?.trim().slice(0, LONGEST_PLACE);
    // Where a place has capitals, it begins and ends with one.
    return place && (/\p{Lu}(?:.*\p{Lu})?\S*/u.exec(place)?.[0] ?? place);
  };

  const places = {
    origin: find(`\\bfrom ${PLACE}`) ?? find(`(?:^ ?|\\| )${PLACE}to [^|]`),
    destination: find(`\\bto ${PLACE}`) ?? find(`(?:^ ?|\\| )${PLACE}from [^|]`),
  };
  const isBare = !places.origin && !places.destination && (asked === 'origin' || asked === 'destination');
  return isBare ? { [asked]: find(`(?:^ ?|\\| )${PLACE}`) } : places;
}

function readTravellers(text: string, counted: string | undefined): Pick<Wish, 'adults' | 'children'> {
  const { adults, children = 0 } = TRAVELS_TOO.test(text) ? statedParty(text.replace(SOMEONE_VISITED, ',')) : {};
  if (children > 0) return { adults: adults ?? 1, children };
  return { adults: counted === undefined ? (/\bboth of us\b/i.test(text) ? 2 : adults) : countOf(counted) };
}

/** `text` has had its dates taken out. */
export function readTrip(whole: string, asked: Question | undefined): Wish {
  const text = withoutExtras(whole);
  const party = firstMatch(
    text,
    new RegExp(`\\b${WRITTEN_COUNT} (?:adults?|people|persons|passengers|travell?ers|tickets|seats|of us)\\b`, 'i'),
    new RegExp(`\\bfor (?!an?\\b)${WRITTEN_COUNT}\\b(?! ?(?:€|eur))`, 'i'),
  );
  const wanted = text.replace(/\b(not|except|but) (the )?\w+est\b/gi, ',');
  const basis = /\b(fast|quick|short)(est|er)?\b/i.test(wanted) ? 'fastest' : undefined;
  const budget = BUDGETS.map((pattern) => pattern.exec(text)).find(Boolean);
  const declined = /\b(?:don't|do not|without|not to) (?:book|buy)/i.test(text);
  return {
    ...readExtras(whole),
    ...readPlaces(
      text
        .replace(NONSTOP, ',')
        .replace(budget?.[0] ?? '', ' ')
        .replace(new RegExp(`\\b${party}\\b \\w+`, 'i'), ','),
      asked,
    ),
    ...readTravellers(text.replace(budget?.[0] ?? '', ' '), party),
    nonstop: ANY_STOPS.test(text) ? false : NONSTOP.test(text) || undefined,
    basis: basis ?? (/\b(cheap(est|er)?|lowest|least expensive)\b/i.test(wanted) ? 'cheapest' : undefined),
    buy: declined ? false : /\b(book|buy|purchase|reserve|(get|fly|take) (me|us))\b/i.test(text) || undefined,
    budget: budget?.[1]?.replace(/ ?euros?/i, ' EUR'),
  };
}
