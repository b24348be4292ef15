import { LIMITS } from '@/lib/base/limits';
import { quoted } from '@/lib/base/refusal';
import type { Row } from './row';

const NAME_LENGTH = 255;
const MAX_COUNTED = 1_000_000_000;
const NEEDS_TIDYING = /[^ -~]| {2}/;

const tidied = (text: string): string =>
  text
    .replace(/\p{Bidi_Control}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();

/** One line of text, with nothing in it that could reorder what a person is shown. */
export function nameIn<Name extends string>(row: Row<Name>, column: Name, most = NAME_LENGTH): string {
  const cell = row.text(column);
  const text = NEEDS_TIDYING.test(cell) ? tidied(cell) : cell;
  if (text.length > most) throw row.problem(column, `it has ${text.length} characters, and the limit is ${most}.`);
  return text;
}

export function requiredIn<Name extends string>(row: Row<Name>, column: Name, most = NAME_LENGTH): string {
  const text = nameIn(row, column, most);
  if (text === '') throw row.problem(column, 'it is empty.');
  return text;
}

/** Empty for an empty cell. */
export function idIn<Name extends string>(row: Row<Name>, column: Name): string {
  // Shopify puts an apostrophe before what a spreadsheet would take for a number.
  const id = nameIn(row, column, LIMITS.idLength).replace(/^'/, '');
  if (/^\d[.,]\d+E\+\d+$/.test(id))
    throw row.problem(column, `a spreadsheet has rounded it to ${id}. Format the column as text.`);
  return id;
}

/** What two spellings of one handle or group have in common. */
export const folded = (id: string): string => id.normalize('NFKC').toLowerCase();

/** Null for an empty cell. Below zero is zero, since an oversold variant has none left. */
export function countIn<Name extends string>(row: Row<Name>, column: Name): number | null {
  const text = row.text(column);
  if (text === '') return null;
  const typed = text.normalize('NFKC').replace(/^'/, '').replace('−', '-');
  if (/^[1-9]\d{0,2}[.,]000$/.test(typed))
    throw row.problem(column, `${text} has two readings. Write ${typed.slice(0, -4)} or ${typed.replace(/\D/, '')}.`);
  const whole = /^(-?\d+|-?[1-9]\d{0,2}(?:[., '’]\d{3})+)(?:[.,]0{1,2})?$/.exec(typed)?.[1];
  const count = Number(whole?.replace(/[^\d-]/g, ''));
  if (count <= MAX_COUNTED) return Math.max(0, count);
  throw row.problem(column, `${quoted(text)} must be a whole number up to ${MAX_COUNTED}.`);
}

/** A spreadsheet writes booleans in its own language. */
export const YES = /^(true|yes|1(\.0)?|wahr|vrai|verdadero|vero|waar)$/i;
export const NO = /^(false|no|0(\.0)?|falsch|faux|falso|onwaar)$/i;

/** Undefined for an empty cell. */
export function flagIn<Name extends string>(row: Row<Name>, column: Name): boolean | undefined {
  const text = row.text(column);
  if (text === '') return undefined;
  if (YES.test(text) || NO.test(text)) return YES.test(text);
  throw row.problem(column, `${quoted(text)} must be TRUE or FALSE.`);
}

/** An option's name, as the filters know it. */
export const optionName = (name: string): string => name.toLowerCase().replace(/^colour$/, 'color');

/** One column for each number from 1, as in name1 and name2. */
export function numbered<Name extends string>(name: Name, count: number, key: (n: number) => string) {
  const columns = Array.from({ length: count }, (_, at) => [`${name}${at + 1}`, [key(at + 1)]]);
  return Object.fromEntries(columns) as Record<`${Name}${number}`, string[]>;
}

/** The options in numbered pairs of columns, as name1 and value1. */
export function optionsIn(row: Row<`name${number}` | `value${number}`>, count: number): [string, string][] {
  const options: [string, string][] = [];
  for (let n = 1; n <= count; n += 1) {
    const value = nameIn(row, `value${n}`);
    if (value) options.push([optionName(nameIn(row, `name${n}`)) || `option ${n}`, value]);
  }
  return options;
}
