import { pipeline } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CsvError, Parser } from 'csv-parse';
import { LIMITS } from '@/lib/base/limits';
import type { Refusal } from '@/lib/base/refusal';
import { csvOptions, type Header, placesOf } from './header';
import { badFile, type Columns, keyOf, MAX_ROW_BYTES, type Row, tooLong, tooManyRows } from './row';

const BYTES_PER_TURN = 8 * 1024;
const MAX_UNEVEN_ROWS = 2 * LIMITS.catalogVariants;
const NEVER_CLOSED = 'a quote is never closed.';

/** Numbers each row as a spreadsheet does. The parser's own `info` option copies all its counters for every row. */
class RowParser extends Parser {
  private offset: number | undefined;

  constructor(
    file: Buffer,
    private readonly header: Header,
  ) {
    // It is slow over any row of another length than its first, so it begins at the header and skips empty lines.
    super({ ...csvOptions(file, header.delimiter), from_line: header.line, skip_empty_lines: true });
  }

  get rowsRead(): number {
    const counted = this.info.records + this.info.empty_lines;
    this.offset ??= this.header.row - counted;
    return this.offset + counted;
  }

  override push(cells: string[] | null): boolean {
    return super.push(cells && [this.rowsRead, cells]);
  }
}

async function* inTurns(bytes: Buffer, parser: RowParser): AsyncIterable<Buffer> {
  for (let [at, rows, rowStart] = [0, 0, 0]; at < bytes.length; at += BYTES_PER_TURN) {
    const { records, empty_lines: empty } = parser.info;
    if (records + empty > rows) [rows, rowStart] = [records + empty, at];
    if (at - rowStart > MAX_ROW_BYTES) throw tooLong(`Row ${parser.rowsRead + 1}`, `, or ${NEVER_CLOSED}`);
    yield bytes.subarray(at, at + BYTES_PER_TURN);
    await nextTurn();
  }
}

/** With relaxed quotes, one that is left open takes in every row up to the file's next quote. */
const hasSwallowedRows = (cell: string, { cells, delimiter }: Header): boolean =>
  cell[0] === '"' && /^"[^"\r\n]*[\r\n]/.test(cell) && cell.split(delimiter, cells.length).length === cells.length;

/** Whether a price has gone on into the next cell, in a row that is too short for its count of cells to show it. */
function isSplitPrice(cells: string[], at: number, { cells: headers, delimiter }: Header): boolean {
  const next = keyOf(headers[at + 1] ?? '');
  const isSuspect = (cells.length < headers.length && !next.includes('price')) || ['', 'description'].includes(next);
  return delimiter === ',' && isSuspect && /^\D{0,4}\d{1,3},\d{3}\.\d\d\D{0,4}$/.test(`${cells[at]},${cells[at + 1]}`);
}

/** The `Rows` of a CSV or TSV file. */
export async function readRows<Name extends string>(
  file: Buffer,
  header: Header,
  columns: Columns<Name>,
  needed: NoInfer<Name>[],
  take: (row: Row<Name>) => void,
): Promise<string[]> {
  const places = placesOf(header, columns, needed);
  const read = new Set(places.values());
  const prices = [...read].filter((at) => /price/i.test(header.cells[at] ?? ''));
  const unread = new Set<number>();
  const quoteIt = `Put quotes round a value that holds ${JSON.stringify(header.delimiter)}.`;
  let number = header.row;
  const problemAt = (at: number, what: string): Refusal =>
    badFile(`Row ${number}, column ${header.cells[at] ? `"${header.cells[at]}"` : at + 1}: ${what}`);

  function takeCells(cells: string[]): void {
    let isEmpty = true;
    for (const [at, cell] of cells.entries()) {
      if (cell === '' || cell.trim() === '') continue;
      isEmpty = false;
      if (hasSwallowedRows(cell, header)) throw problemAt(at, NEVER_CLOSED);
      if (!read.has(at)) unread.add(at);
      else if (/[\uFFFD\0]/.test(cell)) throw problemAt(at, 'the text is not UTF-8. Save the file as CSV UTF-8.');
    }
    if (isEmpty) return;
    if (cells.length > header.cells.length)
      throw badFile(`Row ${number} has ${cells.length} cells, and the header has ${header.cells.length}. ${quoteIt}`);
    const split = prices.find((at) => isSplitPrice(cells, at, header));
    if (split !== undefined)
      throw problemAt(split, `it may go on in the next cell, as ${cells[split]},${cells[split + 1]}. ${quoteIt}`);
    take({
      number,
      text: (name) => cells[places.get(name) ?? cells.length]?.trim() ?? '',
      header: (name) => header.cells[places.get(name) ?? header.cells.length] ?? '',
      problem: (name, what) => problemAt(places.get(name) ?? 0, what),
    });
  }

  const parser = new RowParser(file, header);
  try {
    const rows: AsyncIterable<[number, string[]]> = pipeline(inTurns(file, parser), parser, () => undefined);
    for await (const [row, cells] of rows) {
      number = row;
      if (number > LIMITS.catalogRows) throw tooManyRows();
      if (number > header.row) takeCells(cells);
      if (parser.info.invalid_field_length > MAX_UNEVEN_ROWS)
        throw badFile(`Row ${number}: over ${MAX_UNEVEN_ROWS} rows have more or fewer cells than the header.`);
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    number = parser.rowsRead + 1;
    throw problemAt(Number(error.index), error.code === 'CSV_QUOTE_NOT_CLOSED' ? NEVER_CLOSED : `${error.message}.`);
  }
  return [...unread].sort((a, b) => a - b).map((at) => header.cells[at] || `column ${at + 1}`);
}
