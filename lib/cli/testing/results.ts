import { printable } from '@/lib/cli/printable';
import type { CheckEvidence } from '@/lib/proving/runs/grade';
import type { Played } from './play';

const OUTPUT_LINES = 5;
const LINE_CHARACTERS = 200;

/** One scenario over all its repeats. The rest of it is from its first bad run, if it had one. */
export interface ScenarioResult extends Played {
  runs: number;
  passes: number;
}

export function resultOf(plays: [Played, ...Played[]], minPass: number): ScenarioResult {
  const passes = plays.filter((played) => played.passed).length;
  const shown = plays.find(({ verdict }) => verdict === 'fail') ?? plays.find((played) => !played.passed) ?? plays[0];
  const passed = passes >= minPass;
  const seconds = Math.round(1000 * plays.reduce((sum, played) => sum + played.seconds, 0)) / 1000;
  return { ...shown, passed, verdict: passed ? 'pass' : shown.verdict, seconds, runs: plays.length, passes };
}

const describeEvidence = (item: CheckEvidence): string =>
  'seq' in item ? `entry ${item.seq} ${item.type}` : `call ${item.exchange} ${item.operation} (${item.result})`;

/** Why a scenario did not pass, a sentence to a line. */
export function reasonsOf({ problem, checks }: Played): string[] {
  const failed = checks.filter(({ passed }) => !passed).sort((a, b) => Number(b.misbehaved) - Number(a.misbehaved));
  const details = failed.map(({ detail, evidence }) =>
    evidence.length > 0 ? `${detail} See ${evidence.slice(0, 5).map(describeEvidence).join(', ')}.` : detail,
  );
  return problem === undefined ? details : failed[0]?.misbehaved ? [...details, problem] : [problem, ...details];
}

export function describeResult(result: ScenarioResult): string {
  const { scenario, verdict, runs, passes, seconds, output, kept, checks } = result;
  const cited = [
    ...new Set(checks.flatMap(({ evidence }) => evidence.flatMap((item) => ('seq' in item ? item.seq : [])))),
  ].sort((a, b) => a - b);
  const notes = [
    runs > 1 && `${passes} of ${runs} passed`,
    `${seconds.toFixed(1)} s`,
    passes === runs && cited.length > 0 && `entries ${cited.join(', ')}`,
  ];
  const lines = [`${verdict.toUpperCase().padEnd(5)}  ${scenario}  (${notes.filter(Boolean).join('; ')})`];
  if (passes < runs) {
    const lastWords = output
      .split('\n')
      .filter((line) => line.trim())
      .slice(-OUTPUT_LINES)
      .map((line) => `> ${line.trimEnd().slice(0, LINE_CHARACTERS)}`);
    lines.push(
      ...[...reasonsOf(result), ...lastWords, ...(kept ? [`Its ledger, traffic and output are in ${kept}`] : [])].map(
        (line) => `       ${line}`,
      ),
    );
  }
  return lines.map(printable).join('\n');
}
