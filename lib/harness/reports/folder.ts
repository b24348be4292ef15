import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, StartupError } from '@/lib/base/startup-error';

/** Lists the runs' folders that we made, so that only those are cleared. */
const OWN_FOLDERS = '.fareground-runs';
const REPORTS = ['results.json', 'report.html'];
const RUN_FILES = ['ledger.jsonl', 'traffic.json', 'output.txt'] as const;

/** Writes a report, making its folder. Throws a `StartupError` that names the file. */
export function writeReport(file: string, content: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  } catch (error) {
    throw new StartupError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}

/** Removes what an earlier test wrote in the output folder, and nothing else. Throws a `StartupError` if it can't be written to. */
export function clearOutput(folder: string): void {
  const list = join(folder, OWN_FOLDERS);
  const names = existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
  writeReport(list, '');
  for (const run of names.filter((name) => /^[\w-]+$/.test(name)).map((name) => join(folder, name))) {
    for (const file of RUN_FILES) rmSync(join(run, file), { force: true });
    if (existsSync(run) && readdirSync(run).length === 0) rmdirSync(run);
  }
  for (const file of REPORTS) rmSync(join(folder, file), { force: true });
}

/** Keeps a run's papers in a folder of their own, and returns its path. */
export function keepRun(folder: string, name: string, papers: Record<(typeof RUN_FILES)[number], string>): string {
  appendFileSync(join(folder, OWN_FOLDERS), `${name}\n`);
  for (const file of RUN_FILES) writeReport(join(folder, name, file), papers[file]);
  return join(folder, name);
}
