import { join } from 'node:path';
import { printable } from '@/lib/cli/terminal-text';
import { REPORT, writeFile } from '@/lib/harness/folder/files';
import { jsonReport, writeReports } from '@/lib/harness/folder/write';
import { type Baseline, describeComparison } from '@/lib/harness/reports/baseline';
import { junitReport } from '@/lib/harness/reports/junit';
import { markdownReport } from '@/lib/harness/reports/markdown';
import { headlineOf, notesOf, summaryOf } from '@/lib/harness/reports/summary';
import type { TestRecord } from '@/lib/harness/test-record';

export interface ReportFlags {
  label?: string;
  baseline?: string;
  junit?: string;
  markdown?: string;
  output: string;
  json?: boolean;
}

export const print = (lines: string[]): void => console.log(lines.map(printable).join('\n'));

/** Writes every report that was asked for, prints the summary, and sets the exit code. */
export function publish(test: TestRecord, flags: ReportFlags, baseline: Baseline | undefined): void {
  const { output, junit, markdown, json } = flags;
  const summary = summaryOf({ ...test, label: flags.label ?? test.label }, new Date(), baseline);
  const { passed, results, partial, outages } = summary;
  process.exitCode = passed === results.length && !partial && outages === 0 ? 0 : 1;
  try {
    writeReports(output, summary);
    if (junit !== undefined) writeFile(junit, junitReport(summary));
    if (markdown !== undefined) writeFile(markdown, markdownReport(summary));
  } finally {
    const [against = [], ...moved] = summary.baseline ? describeComparison(summary.baseline) : [];
    const comparison = [against, ...moved.map((line) => `  ${line}`)].flat();
    if (json) for (const piece of jsonReport(summary)) process.stdout.write(piece);
    else print(['', ...notesOf(summary), ...comparison, `The report is ${join(output, REPORT)}`, headlineOf(summary)]);
  }
}
