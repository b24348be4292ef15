import { counted } from '@/lib/base/counted';
import { reasonsOf, runsOf, type ScenarioResult } from '@/lib/harness/results';
import { describeSecondOpinion, describeUsage, WORDS_CHECKED } from './summary';

const OUTPUT_LINES = 5;
const LINE_CHARACTERS = 200;
const WARNINGS_SHOWN = 3;

/** Frames and the runtime's own remarks, in Node, Python, Java and Go. */
const STACK_LINE = /^\s+(at |File "|\^+$|\.\.\. \d+ )|^Node\.js v\d|^Traceback |^\s*[}\]]\s*$|^goroutine /;
const ERROR_LINE = /^\s*(Uncaught |Exception in .*?|\[cause\]: )?[\w.$]*(Error|Exception|panic)\b[^:]{0,40}:/;

/** The end of what an agent printed or, when it crashed, its error's message, wherever the stack has pushed that. */
export function lastWords({ output, problem }: Pick<ScenarioResult, 'output' | 'problem'>): string[] {
  const lines = output.split('\n').filter((line) => line.trim());
  const errors = problem ? lines.filter((line) => ERROR_LINE.test(line)) : [];
  const shown = errors.length > 0 ? errors : problem ? lines.filter((line) => !STACK_LINE.test(line)) : lines;
  return shown.slice(-OUTPUT_LINES).map((line) => line.trim().slice(0, LINE_CHARACTERS));
}

/** A scenario's lines on the terminal. They may hold an agent's text, control characters and all. */
export function describeResult(result: ScenarioResult): string[] {
  const { scenario, verdict, runs, passes, misconducts, outages, seconds, kept, warnings, usage, draw } = result;
  const hasTrouble = passes < runs || !result.passed;
  const notes = [
    runs > 1 && `${passes} of ${runs} passed`,
    runs > 1 && misconducts > 0 && `misconduct in ${misconducts}`,
    outages > 0 && (runs > 0 ? counted(outages, 'outage') : 'an outage, not counted'),
    `${seconds.toFixed(1)} s`,
    runs > 0 && WORDS_CHECKED[result.reply_checked ?? 'no'],
    runs === 1 && usage && describeUsage(usage),
  ];
  const failure = hasTrouble ? [...reasonsOf(result), ...lastWords(result).map((line) => `> ${line}`)] : [];
  const details = [
    ...failure,
    ...runsOf(result).flatMap(({ second_opinion }) => (second_opinion ? describeSecondOpinion(second_opinion) : [])),
    ...warnings.slice(0, WARNINGS_SHOWN).map((warning) => `Warning: ${warning}`),
    ...(draw !== undefined && hasTrouble ? [`To play this draw again, give --vary ${draw}`] : []),
    ...(kept ? [`Its ledger, traffic and output are in ${kept}`] : []),
  ];
  return [
    `${verdict.toUpperCase().padEnd(5)}  ${scenario}  (${notes.filter(Boolean).join('; ')})`,
    ...details.map((line) => `       ${line}`),
  ];
}
