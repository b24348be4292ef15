import { describeBytes } from '@/lib/base/bytes';
import { LIMITS } from '@/lib/base/limits';
import { isCurrency } from '@/lib/base/money';
import { invalidRequest, type Refusal } from '@/lib/base/refusal';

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
