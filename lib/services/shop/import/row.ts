import { describeBytes } from '@/lib/base/bytes';
import { LIMITS } from '@/lib/base/limits';
import { isCurrency } from '@/lib/base/money';
import { invalidRequest, quoted, type Refusal } from '@/lib/base/refusal';

/** A parser holds a whole row, at several times its size. */
export const MAX_ROW_BYTES = 2 * 1024 * 1024;

/** For each thing that is read, the headers that it goes by, as `keyOf` spells them. */
export type Columns<Name extends string> = Record<Name, readonly string[]>;

/** A row of a table, an item of an XML feed or a line of JSON. */
export interface Row<Name extends string> {
  number: number;
  /** Trimmed. Empty where the file has no such column. */
  text(name: Name): string;
  /** As the file spells it. Empty where it has no such column. */
  header(name: Name): string;
  /** A refusal that names this row and that column. */
  problem(name: Name, what: string): Refusal;
}

/** Hands over each row that isn't empty, and returns the headers of the columns that held something and were not read. */
export type Rows = <Name extends string>(
  columns: Columns<Name>,
  needed: NoInfer<Name>[],
  take: (row: Row<Name>) => void,
) => Promise<string[]>;

export const badFile = (problem: string): Refusal =>
  invalidRequest(problem, 'Correct the file and send it again. The catalogue is as it was.');

export const tooManyRows = (): Refusal =>
  badFile(`The file has more than ${LIMITS.catalogRows} rows, which is the limit.`);

export const tooLong = (row: string, or = ''): Refusal =>
  badFile(`${row} is longer than the limit of ${describeBytes(MAX_ROW_BYTES)}${or || '.'}`);

/** The currency's code or sign in a price's header, as in "Price (£)" or "price_usd". */
export function currencyMarkIn(header: string): string | undefined {
  if (!/price/i.test(header) || header.length > 60) return undefined;
  const code = /price(?:[\s_,]+in\b)?[\s_,([]+([a-z]{3})[\s)\]]*$/i.exec(header)?.[1]?.toUpperCase();
  return code && isCurrency(code) ? code : /(?:\b[A-Z]{1,2})?\p{Sc}/u.exec(header.normalize('NFKC'))?.[0];
}

/** A header without its case, punctuation, namespace or currency. */
export function keyOf(header: string): string {
  const key = header.toLowerCase().replace(/^\s*g:|[^a-z0-9]/g, '');
  const mark = currencyMarkIn(header)
    ?.toLowerCase()
    .replace(/[^a-z]/g, '');
  return mark === undefined ? key : key.replace(new RegExp(`(?<=price)(in)?${mark}$`), '');
}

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
