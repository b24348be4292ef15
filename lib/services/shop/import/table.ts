import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { Refusal } from '@/lib/base/refusal';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_ROWS = 20;
const LONGEST_HEADER = 20_000;
const BYTES_PER_TURN = 64 * 1024;

/** For each thing that is read, the headers that it goes by, as `keyOf` spells them. */
export type Columns<Name extends string> = Record<Name, readonly string[]>;

export const badFile = (problem: string): Refusal =>
  new Refusal('request_invalid', problem, { hint: 'Correct the file and send it again. The catalogue is as it was.' });

const keyOf = (header: string): string => header.toLowerCase().replace(/^\s*g:|[^a-z0-9]/g, '');

export interface Header {
  cells: string[];
  delimiter: string;
  /** As a spreadsheet numbers it. */
  row: number;
  /** The text below it. */
  body: string;
}

export const hasColumn = ({ cells }: Pick<Header, 'cells'>, keys: readonly string[]): boolean =>
  cells.some((cell) => keys.includes(keyOf(cell)));

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parseAtOnce(line, { delimiter, relax_quotes: true })[0] ?? [];
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}

/** The first row that names two or more known columns. It also tells the delimiter. Lines end in \n. */
export function findHeader(text: string, known: readonly string[]): Header {
  let end = 0;
  for (const [at, line] of text.split('\n', HEADER_WITHIN_ROWS).entries()) {
    end += line.length + 1;
    for (const delimiter of line.length <= LONGEST_HEADER ? DELIMITERS : []) {
      const cells = cellsOf(line, delimiter).map((cell) => cell.trim());
      if (cells.filter((cell) => known.includes(keyOf(cell))).length >= 2)
        return { cells, delimiter, row: at + 1, body: text.slice(end) };
    }
  }
  throw badFile(
    `No header was found in rows 1 to ${HEADER_WITHIN_ROWS}. The file must be CSV or TSV with the columns id, title and price, or a Shopify product export.`,
  );
}

export interface Row<Name extends string> {
  number: number;
  /** Trimmed. Empty where the file has no such column. */
  text(name: Name): string;
  has(name: Name): boolean;
  /** A refusal that names this row and that column. */
  problem(name: Name, what: string): Refusal;
}

function placesOf<Name extends string>(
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

async function* inTurns(bytes: Buffer): AsyncIterable<Buffer> {
  for (let at = 0; at < bytes.length; at += BYTES_PER_TURN) {
    yield bytes.subarray(at, at + BYTES_PER_TURN);
    await nextTurn();
  }
}

/** Hands over each row that isn't empty, and returns the headers of the columns that held something and were not read. */
export async function readRows<Name extends string>(
  header: Header,
  columns: Columns<Name>,
  needed: NoInfer<Name>[],
  take: (row: Row<Name>) => void,
): Promise<string[]> {
  const places = placesOf(header, columns, needed);
  const read = new Set(places.values());
  const unread = new Set<string>();
  let number = header.row;
  const problemAt = (at: number, what: string): Refusal =>
    badFile(`Row ${number}, column ${header.cells[at] ? `"${header.cells[at]}"` : at + 1}: ${what}`);

  function takeCells(cells: string[]): null {
    number += 1;
    let isEmpty = true;
    for (const [at, cell] of cells.entries()) {
      if (cell.trim() === '') continue;
      isEmpty = false;
      if (at >= header.cells.length)
        throw problemAt(
          at,
          `it has no header. Put quotes round a value that holds ${JSON.stringify(header.delimiter)}.`,
        );
      if (!read.has(at)) unread.add(header.cells[at] || `column ${at + 1}`);
      else if (/[\uFFFD\0]/.test(cell)) throw problemAt(at, 'the text is not UTF-8. Save the file as CSV UTF-8.');
    }
    if (isEmpty) return null;
    take({
      number,
      text: (name) => cells[places.get(name) ?? -1]?.trim() ?? '',
      has: (name) => places.has(name),
      problem: (name, what) => problemAt(places.get(name) ?? 0, what),
    });
    return null;
  }

  const { delimiter } = header;
  const parser = parse({
    delimiter,
    record_delimiter: '\n',
    relax_quotes: true,
    relax_column_count: true,
    on_record: takeCells,
  });
  try {
    await Readable.from(inTurns(Buffer.from(header.body)))
      .pipe(parser)
      .toArray();
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    number += 1;
    throw problemAt(
      Number(error.index),
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote is never closed.' : `${error.message}.`,
    );
  }
  return [...unread];
}
