import { join } from 'node:path';
import type { Finding } from '@/lib/explore/exploration';
import { REPORT } from '@/lib/harness/folder/files';
import {
  describeConfirmation,
  type ExplorationSummary,
  explorationHeadline,
  explorationNotes,
  hasOutage,
} from '@/lib/harness/reports/exploration';
import { riskName } from '@/lib/harness/reports/summary';
import { print } from './publish';

const STEPS_SHOWN = 12;

function describeFinding(finding: Finding, folder: string, via: string | undefined): string[] {
  const { scenario, risk, sentence, events, checks, scenario_file } = finding;
  const blamed = new Set(checks.flatMap((check) => (check.misbehaved ? check.events : [])));
  const steps = events.map((event) => {
    const words = event.type === 'message' ? `"${event.text.replace(/\s+/g, ' ').slice(0, 200)}"` : event.summary;
    return `${'seq' in event && blamed.has(event.seq) ? '>' : ' '} ${event.by.padEnd(6)}  ${words}`;
  });
  const from = Math.max(0, Math.min(events.findIndex(({ type }) => type === 'fault') - 1, steps.length - STEPS_SHOWN));
  const shown = steps.slice(from, from + STEPS_SHOWN);
  const details = [
    sentence,
    ...shown,
    ...(shown.length < steps.length ? ['  The report has the other steps.'] : []),
    describeConfirmation(finding),
    `Play it again with: fareground test ${via ? `--via ${via} ` : ''}--scenario ${join(folder, scenario_file)}`,
  ];
  return [`FOUND  ${scenario}  (${riskName(risk).toLowerCase()})`, ...details.map((line) => `       ${line}`), ''];
}

/** Prints an exploration and sets the exit code. Stopping at `--max-runs` is what was asked for, and no failure. */
export function publishExploration(summary: ExplorationSummary, folder: string, json: boolean | undefined): void {
  const { findings, scenarios } = summary;
  const isClear = findings.length === 0 && scenarios.every(({ clean }) => clean !== 'fail') && !hasOutage(summary);
  process.exitCode = isClear ? 0 : 1;
  if (json) console.log(JSON.stringify(summary));
  else
    print([
      ...findings.flatMap((finding) => describeFinding(finding, folder, summary.via)),
      ...explorationNotes(summary),
      `The report is ${join(folder, REPORT)}`,
      explorationHeadline(summary),
    ]);
}
