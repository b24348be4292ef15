import { setImmediate as nextTurn } from 'node:timers/promises';
import { LIMITS } from '@/lib/base/limits';
import { badFile, keyOf, type Rows, tooManyRows } from './row';

const BYTES_PER_TURN = 16 * 1024;
const MAX_FIELD_NAMES = 1000;

/** One variant of a feed that has no header, with its number in the file. */
export type FeedRecord = [number: number, fields: [name: string, text: string][]];

/** The file's text a piece at a time, with a turn for other requests after each. */
export async function* textInTurns(file: Buffer): AsyncIterable<string> {
  const decoder = new TextDecoder();
  for (let at = 0; at < file.length; at += BYTES_PER_TURN) {
    yield decoder.decode(file.subarray(at, at + BYTES_PER_TURN), { stream: true });
    await nextTurn();
  }
}

/** Of a field that is repeated, the first counts, but two different prices are refused. */
export function rowsOf(records: () => AsyncIterable<FeedRecord>, noun: string): Rows {
  return async (columns, _needed, take) => {
    const all = Object.entries<readonly string[]>(columns);
    const columnOf = new Map<string, string | undefined>();
    const unread = new Set<string>();
    let count = 0;
    for await (const [number, fields] of records()) {
      if (++count > LIMITS.catalogRows) throw tooManyRows();
      const problem = (field: string, what: string) => badFile(`${noun} ${number}, field "${field}": ${what}`);
      const read = new Map<string, [name: string, text: string]>();
      for (const [name, text] of fields) {
        if (text === '') continue;
        if (!columnOf.has(name)) columnOf.set(name, all.find(([, keys]) => keys.includes(keyOf(name)))?.[0]);
        if (columnOf.size > MAX_FIELD_NAMES) throw badFile(`The file has over ${MAX_FIELD_NAMES} different fields.`);
        const column = columnOf.get(name);
        if (column === undefined) unread.add(name.slice(0, 60));
        else if (/[\uFFFD\0]/.test(text) || !text.isWellFormed())
          throw problem(name, 'the text is not UTF-8. Save the file as UTF-8.');
        else if (!read.has(column)) read.set(column, [name, text]);
        else if (/price/i.test(name) && read.get(column)?.[1] !== text) throw problem(name, 'it is given twice.');
      }
      take({
        number,
        text: (column) => read.get(column)?.[1] ?? '',
        header: (column) => read.get(column)?.[0] ?? '',
        problem: (column, what) => problem(read.get(column)?.[0] ?? column, what),
      });
    }
    return [...unread];
  };
}
