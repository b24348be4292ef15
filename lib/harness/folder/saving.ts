import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { summaryOf } from '@/lib/harness/reports/summary';
import type { RunResult } from '@/lib/harness/results';
import { archiveResults } from './archive';
import { MANIFEST, SAVED_RUNS } from './files';
import { readTest } from './read';
import { saveRun } from './saved-runs';
import { writeReports } from './write';

/** Adds the library's runs to those that it has saved in a folder. A test of the command's is set aside first. */
export function savingTo(folder: string): { save(run: RunResult): void; writeReports(): void } {
  if (existsSync(join(folder, MANIFEST)) || !existsSync(join(folder, SAVED_RUNS))) archiveResults(folder);
  mkdirSync(join(folder, SAVED_RUNS), { recursive: true });
  return {
    save: (run) => saveRun(folder, run),
    writeReports: () => writeReports(folder, summaryOf(readTest(folder), new Date())),
  };
}
