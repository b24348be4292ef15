import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { tryParseJson } from '@/lib/base/json';
import { readText } from '@/lib/base/read-file';
import { explaining, StartupError } from '@/lib/base/startup-error';

// Names in a results folder. No scenario's id has an underscore or a dot, so none can take one of these.
export const RESULTS = 'results.json';
export const REPORT = 'report.html';
export const SAVED_RUNS = 'saved_runs';
export const MANIFEST = `${SAVED_RUNS}/test_plan.json`;
export const EARLIER = 'earlier_tests';
export const RUN_FILES = ['ledger.jsonl', 'traffic.json', 'output.txt'] as const;

function writing(file: string, write: () => void): void {
  explaining(`Cannot write ${file}`, () => {
    mkdirSync(dirname(file), { recursive: true });
    write();
  });
}

/** Writes in place, as a device or a CI's own file needs. Throws a `StartupError` that names the file. */
export const writeFile = (file: string, text: string): void => writing(file, () => writeFileSync(file, text));

/** A crash leaves the old file or the whole new one. It takes pieces, since a long test outgrows the longest string. */
export function replaceFile(file: string, pieces: Iterable<string>): void {
  writing(file, () => {
    const draft = `${file}.${process.pid}.new`;
    const descriptor = openSync(draft, 'w');
    try {
      for (const piece of pieces) writeFileSync(descriptor, piece);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, file);
  });
}

/** Throws a `StartupError` that names the file, and says that it is not `what`. */
export function readJson<Value>(file: string, schema: z.ZodType<Value>, what: string): Value {
  const parsed = schema.safeParse(tryParseJson(readText(file)));
  if (!parsed.success) throw new StartupError(`${file} is not ${what} that "fareground test" wrote.`);
  return parsed.data;
}
