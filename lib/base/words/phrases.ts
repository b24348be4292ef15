import { folded } from '@/lib/base/folded';

// The parts that the readers build their patterns from. They all read lower-case text whose numbers are digits.

export const words = (list: string): string[] => list.trim().split(/\s+/);

/** In lower case, with no accents and with straight apostrophes. */
export const plain = (text: string): string => folded(text).replace(/[’‘]/g, "'");

export const DOG_WORDS = words(`
  dog doggy doggie doggo pup puppy puppies pooch hound mutt canine pet spaniel cocker springer labrador lab retriever terrier collie
  poodle beagle dachshund whippet greyhound lurcher bulldog pug cockapoo cavapoo labradoodle goldendoodle husky huskies corgi dalmatian
  chihuahua schnauzer rottweiler doberman alsatian shepherd sheepdog staffy staffie westie setter vizsla mastiff newfoundland russell
  weimaraner shiba akita samoyed pomeranian malamute basset dane frenchie yorkie bichon
`);

export const anyOf = (...choices: string[]): string => `(?:${choices.join('|')})`;

/** Matches any of the choices as whole words. */
export const phrase = (...choices: string[]): RegExp => new RegExp(`\\b${anyOf(...choices)}\\b`, 'g');

export const has = (text: string, ...choices: string[]): boolean => phrase(...choices).test(text);

/** Up to this many words of the same clause. */
export const someWords = (most: number): string => `(?:[\\w'-]+ ){0,${most}}?`;

export const COUNT = '(?<![\\d£€$.,/-])(\\d{1,3})';

/** The `COUNT` in the first choice to match. */
export function countIn(text: string, ...choices: string[]): number | undefined {
  const found = phrase(...choices)
    .exec(text)
    ?.slice(1)
    .find(Boolean);
  return found === undefined ? undefined : Number(found);
}

export const NOT = anyOf("\\w+n't", 'cannot', '(?:can |do |does |will )?not', 'never');
export const DOG = anyOf(`${anyOf(...DOG_WORDS)}s?`, '(?:4[ -]legged|furry) (?:friend|companion)s?');
export const CHILD = anyOf(
  '(?:grand)?(?:kid|son|daughter)s?',
  '(?:grand)?child(?:ren)?',
  '(?:toddler|infant|newborn|teen|teenager|little ones|little 1)s?',
  'bab(?:y|ies)',
  'twins',
  '(?:\\d|1[0-7])[ -](?:year|month)[ -]olds?',
);
export const MONTH = anyOf(
  ...'jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sept? september oct(?:ober)? nov(?:ember)? dec(?:ember)?'.split(
    ' ',
  ),
);

const UNITS =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

/** Writes numbers below a thousand as digits. */
export function withDigits(text: string): string {
  return text
    .replace(phrase('a (?:couple|pair) of'), '2')
    .replace(phrase(...UNITS), (word) => String(UNITS.indexOf(word) + 1))
    .replace(phrase(`(${TENS.join('|')})(?:[ -]([1-9]))?`), (_all, tens: string, units = '0') =>
      String(10 * (TENS.indexOf(tens) + 2) + Number(units)),
    )
    .replace(phrase('(?:a |([1-9]) )?hundred(?: (?:and )?(\\d\\d))?'), (_all, hundreds = '1', rest = '0') =>
      String(100 * Number(hundreds) + Number(rest)),
    );
}

/** As the readers take it. */
export const normalised = (text: string): string => withDigits(plain(text).replace(/\s+/g, ' '));

/** A small count in digits or in words, as one group, for patterns that read text as it was written. */
export const WRITTEN_COUNT = `(\\d{1,2}|a couple of|an?|${UNITS.join('|')})`;

export const countOf = (written: string): number => Number(withDigits(written.toLowerCase())) || 1;
