import type { InfoRecord, Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { badFile, type Columns, keyOf } from './row';

const DELIMITERS = [',', ';', '\t', '|'];
const [CR, LF] = [0x0d, 0x0a];
const HEADER_WITHIN = { rows: 20, bytes: 64 * 1024 };

export interface Header {
  cells: string[];
  delimiter: string;
  /** As a spreadsheet numbers it. */
  row: number;
  /** The line that it begins on, which is later when a cell above has a line break. */
  line: number;
}

/** Looking for a bare CR as well slows the parser by a third, and few files have one. */
function lineEndingsOf(file: Buffer): string[] {
  for (let at = file.indexOf(CR); at >= 0; at = file.indexOf(CR, at + 1))
    if (file[at + 1] !== LF) return ['\r\n', '\n', '\r'];
  return ['\r\n', '\n'];
}

/** Quotes are relaxed because feeds write 12" bare, and the count of cells because titles and empty rows are short. */
export const csvOptions = (file: Buffer, delimiter: string): Options => ({
  delimiter,
  bom: true,
  record_delimiter: lineEndingsOf(file),
  relax_quotes: true,
  relax_column_count: true,
});

export const hasColumn = ({ cells }: Header, keys: readonly string[]): boolean =>
  cells.some((cell) => keys.includes(keyOf(cell)));

/** The row near the top, and the delimiter, that give the most known columns. A title can name one or two. */
export function findHeader(file: Buffer, known: readonly string[]): Header {
  const top = file.subarray(0, HEADER_WITHIN.bytes);
  let [best, most]: [Header | undefined, number] = [undefined, 1];
  for (const delimiter of DELIMITERS) {
    let [row, line] = [1, 1];
    const consider = (cells: string[], { lines }: InfoRecord): string[] => {
      const count = cells.filter((cell) => known.includes(keyOf(cell))).length;
      if (count > most) [best, most] = [{ cells: cells.map((cell) => cell.trim()), delimiter, row, line }, count];
      [row, line] = [row + 1, lines + 1];
      return cells;
    };
    parse(top, {
      ...csvOptions(top, delimiter),
      to: HEADER_WITHIN.rows,
      skip_records_with_error: true,
      on_record: consider,
    });
  }
  if (best) return best;
  throw badFile(
    `No header was found in rows 1 to ${HEADER_WITHIN.rows}. The file must be a Shopify or WooCommerce export with English headers, a Google or OpenAI feed, or have the columns id, title and price, and be saved in UTF-8.`,
  );
}

/** Where each column is. Refuses a header that lacks a needed one, or has one twice. */
export function placesOf<Name extends string>(
  { cells, row }: Header,
  columns: Columns<Name>,
  needed: Name[],
): Map<Name, number> {
  const places = new Map<Name, number>();
  for (const [name, keys] of Object.entries(columns) as [Name, string[]][]) {
    const [at, twin] = cells.flatMap((cell, place) => (keys.includes(keyOf(cell)) ? place : []));
    if (at !== undefined && twin !== undefined)
      throw badFile(`Row ${row}: the columns "${cells[at]}" and "${cells[twin]}" both give the ${name}. Keep one.`);
    if (at !== undefined) places.set(name, at);
    else if (needed.includes(name)) throw badFile(`Row ${row}: the header has no column "${name}".`);
  }
  return places;
}
