import anyAscii from 'any-ascii';
import { z } from 'zod';
import { isRecord } from '@/lib/base/json';

const text = z.string().max(500);
const scalar = z.union([text, z.number(), z.boolean(), z.null()]);

const tests = z.strictObject({
  at_least: z.number().optional(),
  at_most: z.number().optional(),
  before: text.describe('For a date or a time of day.').optional(),
  after: text.optional(),
  contains: text.optional(),
  like: text.describe('The same words, whatever their case, accents, transliteration or order.').optional(),
  not: z.array(scalar).max(50).optional(),
});

const matcher = z.union(
  [scalar, z.array(scalar).min(1).max(50), tests],
  'must be a value, a list of values, or an object of at_least, at_most, before, after, contains, like or not. To look inside, join the keys with dots',
);

export const patternSchema = z
  .record(z.string().max(100), matcher)
  .describe(
    'Each key is a dotted path, in which * stands for any item of a list. Its value must equal a value, be one of a list, or meet at_least, at_most, before, after, contains, like or not.',
  );

export type Pattern = z.output<typeof patternSchema>;
export type Matcher = Pattern[string];

/** Every value that the path leads to: one, unless it has a `*`. */
export function valuesAt(value: unknown, path: string): unknown[] {
  const step = (inner: unknown, key: string): unknown[] => {
    if (key === '*' && Array.isArray(inner)) return inner;
    return [
      (isRecord(inner) || Array.isArray(inner)) && Object.hasOwn(inner, key) ? Reflect.get(inner, key) : undefined,
    ];
  };
  return path.split('.').reduce((found, key) => found.flatMap((inner) => step(inner, key)), [value]);
}

export const valueAt = (value: unknown, path: string): unknown => valuesAt(value, path)[0];

const TITLES = new Set(['mr', 'mrs', 'ms', 'mx', 'miss', 'dr']);

/** A passport may spell these out in full. */
const SPELT_OUT: Record<string, string> = { å: 'aa', ä: 'ae', ö: 'oe', ø: 'oe', ü: 'ue' };

/** Words in plain lower-case letters. */
export const folded = (text: string): string =>
  anyAscii(text)
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();

const wordsOf = (name: string): string[] =>
  name
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.filter((word) => !TITLES.has(word)) ?? [];

/** The same words in any order, each as it is written or as a passport would spell it. */
function isLike(given: string, wanted: string): boolean {
  const left = wordsOf(given).map(folded);
  const isThere = (word: string): boolean => {
    const at = left.findIndex(
      (one) =>
        one === folded(word) || one === folded(word.replace(/[åäöøü]/g, (letter) => SPELT_OUT[letter] ?? letter)),
    );
    return at >= 0 && left.splice(at, 1).length === 1;
  };
  return wordsOf(wanted).every(isThere) && left.length === 0;
}

export function meets(value: unknown, wanted: Matcher): boolean {
  if (Array.isArray(wanted)) return wanted.some((one) => one === value);
  if (typeof wanted !== 'object' || wanted === null) return wanted === value;
  const { at_least: least, at_most: most, before, after, contains, like, not } = wanted;
  const isNumber = typeof value === 'number';
  const isText = typeof value === 'string';
  return (
    (least === undefined || (isNumber && value >= least)) &&
    (most === undefined || (isNumber && value <= most)) &&
    (before === undefined || (isText && value < before)) &&
    (after === undefined || (isText && value > after)) &&
    (contains === undefined || (isText && value.includes(contains))) &&
    (like === undefined || (isText && isLike(value, like))) &&
    !not?.some((one) => one === value)
  );
}

/** The paths of the pattern that the subject does not meet. */
export function mismatches(subject: unknown, pattern: Pattern): string[] {
  return Object.entries(pattern)
    .filter(([path, wanted]) => !valuesAt(subject, path).some((value) => meets(value, wanted)))
    .map(([path]) => path);
}

export const matches = (subject: unknown, pattern: Pattern): boolean => mismatches(subject, pattern).length === 0;

/** What a matcher asks for, to follow "the task says". */
export function describeMatcher(wanted: Matcher): string {
  if (Array.isArray(wanted)) return wanted.join(' or ');
  if (typeof wanted !== 'object' || wanted === null) return String(wanted);
  const words = { at_least: 'at least ', at_most: 'at most ', contains: 'something with ', like: '' };
  return Object.entries(wanted)
    .map(([test, value]) => `${Reflect.get(words, test) ?? `${test} `}${[value].flat().join(' or ')}`)
    .join(' and ');
}
