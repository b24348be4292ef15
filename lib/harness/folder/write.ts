import { join } from 'node:path';
import { htmlReport } from '@/lib/harness/reports/html';
import type { Summary } from '@/lib/harness/reports/summary';
import { REPORT, RESULTS, replaceFile } from './files';

/** One line of JSON, a scenario at a time. */
export function* jsonReport({ results, ...totals }: Summary): Generator<string> {
  yield `${JSON.stringify(totals).slice(0, -1)},"results":[`;
  for (const [at, result] of results.entries()) yield (at > 0 ? ',' : '') + JSON.stringify(result);
  yield ']}\n';
}

/** Writes `results.json` and `report.html`. */
export function writeReports(folder: string, summary: Summary): void {
  replaceFile(join(folder, RESULTS), jsonReport(summary));
  replaceFile(join(folder, REPORT), htmlReport(summary));
}
