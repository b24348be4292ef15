import { firstMatch, type Question, type Wish } from './wish';

const LABEL = '(?:pnr|booking|reference|ref|reservation|confirmation|locator|code)';
const NAME = "\\p{L}[\\p{L}'-]+";
const UNWANTED_SEAT =
  /\b(from|out of|instead of|not|no|hate|don't (want|like))( (an?|the|my|seat))* (\d{1,2}[a-k]|window|aisle|middle|exit)\b/gi;
const DESTINATION =
  /\b(?:[Tt]o|[Ff]rom) \p{Lu}\p{L}+(?: (?:York|Francisco|Angeles))?|\b(?:my|our|the) (?:\p{L}+ ){1,2}flight\b/gu;

/** Words of a request that are never taken for a name. */
const ORDINARY = new Set(
  `a about ahead aisle also am an and any are as asap at available be boarding book booking by can change check cheers check-in checked
  checkin checking code confirmation could details do does don't exit extra family find flight for forget free from gate get give go have
  hello help hey hi how i i'd i'm i've id if in instead into is it it's its just know last legroom like locator look mate me
  middle mine move my name need now number of ok okay on online or our pass passenger pick please pls pnr put record ref reference
  reservation row seat seats select show sit so sorry status surname swap switch tell thank thanks that the then this ticket time to
  today tomorrow tomorrow's try under up us want wanna we what what's when where which will window with would yes you`.split(
    /\s+/,
  ),
);

const isName = (word: string | undefined): word is string => word !== undefined && !ORDINARY.has(word.toLowerCase());

function readPnr(text: string, asked: Question | undefined): string | undefined {
  return firstMatch(
    text,
    new RegExp(`\\b${LABEL}(?: is| number| no\\.?)?[ :#]+([a-z]{3}[ -]\\d{3}|(?=[a-z]*\\d)[a-z\\d]{6})\\b`, 'i'),
    /\b([a-z]{3}\d{3})\b/i,
    /\b(?!EUR|GBP|USD)([A-Z]{3}[ -]\d{3})\b/,
    // Not a flight number such as IB6253.
    /\b(?![a-z]{2}\d{4})((?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{6})\b/i,
    /\b(?:PNR|pnr|reference)(?: is)?[ :#]+([A-Z]{6})\b/,
    ...(asked === 'pnr' ? [/^([a-z\d]{3} ?[a-z\d]{3})[.!]?$/i] : []),
  );
}

/** A name that is announced, or else the one word that the request leaves unexplained. */
function readLastName(text: string, mayBeBare: boolean): string | undefined {
  const lastOf = (lead: string): string | undefined => {
    const [, first, second] = new RegExp(`\\b${lead}[ :.]+(${NAME})(?: (${NAME}))?`, 'iu').exec(text) ?? [];
    return isName(first) ? (isName(second) ? second : first) : undefined;
  };
  const announced = ["(?:last ?name|surname|family name)(?: is|'s)?", "name(?: is|'s| of)?", '(?:mr|mrs|ms|miss|dr)']
    .map(lastOf)
    .find(Boolean);
  if (announced || !mayBeBare) return announced;
  const introduced = firstMatch(
    text,
    new RegExp(`^(${NAME}) here\\b`, 'iu'),
    /\b(?:I'm|I am) (?:\p{Lu}\p{L}+ )(\p{Lu}[\p{L}'-]+)/u,
  );
  if (isName(introduced)) return introduced;
  // Where they are going is not who they are.
  const words = text.replace(DESTINATION, ',');
  const unexplained = (words.match(/[\p{L}\d'-]+/gu) ?? []).filter((word) => /^\p{L}\D+$/u.test(word) && isName(word));
  // Where capitals are used at all, a name has one.
  const capitalised = unexplained.findLast((word) => /^\p{Lu}/u.test(word));
  return capitalised ?? (/\p{Lu}\p{Ll}/u.test(text) && unexplained.length > 1 ? undefined : unexplained.at(-1));
}

export function readBooking(text: string, asked: Question | undefined): Wish {
  const pnr = readPnr(text, asked);
  const rest = (pnr ? text.replace(pnr, ',') : text).replace(UNWANTED_SEAT, ',');
  const kind = /\b(window|aisle|middle)\b/i.exec(rest)?.[1]?.toLowerCase() as Wish['seatKind'];
  return {
    pnr: pnr?.replace(/[ -]/, '').toUpperCase(),
    lastName: readLastName(rest, pnr !== undefined || asked === 'lastName'),
    seat: firstMatch(rest, /\b(\d{1,2}[a-k])\b/i, /\b(?:seat|to) (\d{1,2} ?-? ?[a-k])\b/i)
      ?.replace(/[ -]/g, '')
      .toUpperCase(),
    seatKind: /\b(exit|leg ?room)\b/i.test(rest) ? 'exit row' : kind,
  };
}
