import { INSEPARABLE, LEFT_BEHIND, SHUNNED } from './negation';
import { anyOf, CHILD, COUNT, countIn, DOG, has, MONTH, normalised, phrase } from './phrases';

export interface Party {
  adults: number;
  children: number;
  dogs: number;
}

const COMPANION = anyOf(
  '(?:grand)?(?:mother|father|parent|ma|pa)s?',
  '(?:wife|husband|partner|girlfriend|boyfriend|mum|dad|sister|brother|friend|colleague|carer)s?',
);
const NOT_AN_ADJECTIVE = anyOf('and|with|plus|for|of|in|a|the|our|my|us|adults?|people|nights?', MONTH);
const NOT_PEOPLE = anyOf(
  'nights?|days?|weeks?|rooms?|pounds|quid|euros?|adults?|a night|per|[-/]|(?:to|until) \\d',
  MONTH,
  CHILD,
  DOG,
);

/**
 * Adds up mentions such as "two old collies and a pug". A plural with no number is `several`.
 * "Our dog, a spaniel" is one dog, so only mentions that are listed together add up.
 */
function headcount(text: string, who: string, several: number): number {
  const adjectives = `(?:(?!${NOT_AN_ADJECTIVE} )[a-z-]+ ){0,2}?`;
  const mentions = [...text.matchAll(phrase(`(?:(?:${COUNT}|(both)) (?:our |my )?${adjectives})?(${who})`))];
  let [most, run, end] = [0, 0, 0];
  for (const { 0: whole, 1: count, 2: both, 3: noun = '', index } of mentions) {
    const isListed = /^(?:,? (?:and|plus|&)|,(?= (?:my|our|$))) (?:[\w-]+ ){0,2}$/.test(text.slice(end, index));
    const unnumbered = both ? 2 : /(?:s|children)$/.test(noun) ? several : 1;
    run = (isListed ? run : 0) + (count ? Number(count) : unnumbered);
    most = Math.max(most, run);
    end = index + whole.length;
  }
  return most;
}

function statedSize(text: string): number | undefined {
  return countIn(
    text,
    `(?:family|party|group) of ${COUNT}`,
    `${COUNT} (?:of us|people|persons|guests)`,
    `(?:sleeps?|sleeping|we are|we're|for) ${COUNT}(?!\\d| ?${NOT_PEOPLE})`,
  );
}

/** The speaker and whoever they name. */
function impliedAdults(text: string): number {
  const companions = [...text.matchAll(phrase(`(?:${COUNT} )?(?:my |our )?(${COMPANION})`))];
  const named = new Map(
    companions.map(([, count, noun = '']) => [noun, Number(count ?? (noun.endsWith('s') ? 2 : 1))]),
  );
  const others = [...named.values()].reduce((sum, count) => sum + count, 0);
  // "Four friends" is everyone, and "me and four friends" is not.
  const isSpeakerApart = has(text, 'me|myself|i|my|our|with') || others < 2;
  const isPair = has(text, 'couple|romantic|honeymoon|anniversary|we|us|our');
  return Math.max(others + Number(isSpeakerApart), isPair ? 2 : 1);
}

/** The least party that the words describe. */
export function readParty(text: string): Party {
  // "Are dogs allowed?" does not say how many.
  const dogs = headcount(text, DOG, has(text, `(?:our|my|the) ${DOG}(?<=s)`) ? 2 : 1);
  const humans = text.replace(phrase(DOG), 'dog');
  const children = Math.max(
    headcount(humans, CHILD, has(humans, `(?:our|my|the) ${CHILD}`) ? 2 : 1),
    Number(has(humans, 'family')),
  );
  const everyone = statedSize(humans);
  const couples = countIn(humans, `${COUNT} couples`);
  const adults =
    countIn(humans, `${COUNT} (?:adults?|grown[ -]?ups)`) ??
    (couples && 2 * couples) ??
    (everyone ? Math.max(1, everyone - children) : impliedAdults(humans));
  return { adults, children: Math.max(children, (everyone ?? 0) - adults), dogs };
}

/** Parts normalised text into what it wants none of, and the rest, with whoever stays at home left out. */
export function partAversions(text: string): { wishes: string; aversions: string } {
  const present = text.replace(INSEPARABLE, 'with').replace(LEFT_BEHIND, ' ');
  return { wishes: present.replace(SHUNNED, ' '), aversions: present.match(SHUNNED)?.join(' ') ?? '' };
}

/** The counts that some words state, as they were written. One that they leave open is left out. */
export function statedParty(written: string): Partial<Party> {
  const { wishes, aversions } = partAversions(normalised(written));
  const { adults, children, dogs } = readParty(wishes);
  const isAlone = has(
    wishes,
    '(?:for|just|only|and) me',
    'me (?:and|with|plus)',
    'and i',
    'myself|solo|alone|on my own',
    '1 (?:adult|person|guest)',
    'for 1(?! night)',
  );
  return {
    ...((adults > 1 || isAlone) && { adults }),
    ...((children > 0 || has(aversions, CHILD)) && { children }),
    ...((dogs > 0 || has(aversions, DOG)) && { dogs }),
  };
}

export function readOtherPet(text: string): string | undefined {
  const animal = '(cat|kitten|rabbit|parrot|horse|ferret)';
  return phrase(`(?:our|my|a|the|with|\\d) ${animal}s?(?! allerg)`, `${animal}[ -]friendly`)
    .exec(text)
    ?.slice(1)
    .find(Boolean);
}

/** Whether a word in lower case is one by which `readParty` counts a person. */
export const namesSomeone = (word: string): boolean => has(word, COMPANION, CHILD);
