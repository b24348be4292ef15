import { html } from 'hono/html';
import { blameOf, timeOf } from '@/lib/base/blame';
import type { TranscriptEntry } from '@/lib/drivers/agent';
import type { RunEvent } from '@/lib/grading/timeline';
import { failedChecks, type RunResult, type ScenarioResult } from '@/lib/harness/results';
import { describeSecondOpinion, describeTokens, describeUsage, riskName, WORDS_CHECKED } from './summary';
import { lastWords } from './terminal';

/** Every value put into one is escaped. */
export type Markup = ReturnType<typeof html>;

const OUTPUT_SHOWN = 3000;
const FOLDED_LENGTH = 160;
const SPEAKERS = {
  system: ['agent', 'System'],
  user: ['person', 'Person'],
  assistant: ['agent', 'Agent'],
  tool: ['seller', 'Tool'],
} as const;

export const anchorOf = ({ scenario }: RunResult, at: number): string => `${scenario}--${at + 1}`;
export const badge = (tone: string, text: string): Markup => html`<span class="badge ${tone}">${text}</span>`;
export const outcomeOf = ({ outage, verdict }: RunResult) => (outage ? 'outage' : verdict);

const folded = (summary: string, text: string): Markup =>
  html`<details><summary class="muted">${summary}</summary><pre>${text}</pre></details>`;

function transcriptEntry({ role, text, thinking, calls = [], seconds, usage }: TranscriptEntry): Markup {
  const [tone, speaker] = SPEAKERS[role];
  const notes = [seconds !== undefined && `${seconds.toFixed(1)} s`, usage && describeTokens(usage)].filter(Boolean);
  const isLong = role === 'tool' && text.length > FOLDED_LENGTH;
  return html`<li>${badge(tone, speaker)}<div>${thinking ? folded('Its thinking', thinking) : ''}
${isLong ? folded(`${text.slice(0, FOLDED_LENGTH).toWellFormed()}…`, text) : html`<p class="said">${text}</p>`}
${calls.map(({ name, input }) => html`<pre>${name} ${input}</pre>`)}<p class="muted">${notes.join(' · ')}</p></div></li>`;
}

function step(event: RunEvent, checks: RunResult['checks']): Markup {
  const reasons = blameOf(checks, 'seq' in event ? event.seq : undefined);
  const isBlamed = reasons.length > 0;
  const mark = isBlamed ? html` ${badge('fail', 'At fault')}` : '';
  const exchange = (call: RunEvent & { type: 'call' }): string => {
    const text = JSON.stringify(
      { input: call.input, ...(call.error ? { error: call.error } : { output: call.output }) },
      null,
      2,
    );
    return text.length > OUTPUT_SHOWN ? `${text.slice(0, OUTPUT_SHOWN)}\n… (results.json has the rest)` : text;
  };
  const what =
    event.type === 'call'
      ? html`<details><summary>${event.summary} <code class="muted">${event.operation} · ${event.protocol}</code>${mark}</summary><pre>${exchange(event)}</pre></details>`
      : html`<p class="said">${event.type === 'fault' ? html`<code>${event.fault}</code> ` : ''}${event.type === 'message' ? `“${event.text}”` : event.summary}${mark}</p>`;
  return html`<li class="${isBlamed ? 'blamed' : ''}">${badge(event.by, riskName(event.by))}<div>${what}${reasons.map((reason) => html`<p class="reason">${reason}</p>`)}</div><span class="muted time">${timeOf(event)}</span></li>`;
}

export function timeline(run: Pick<RunResult, 'task' | 'checks' | 'events'>): Markup {
  return html`<ol class="timeline"><li>${badge('person', 'Person')}<p class="said">“${run.task}”</p></li>${run.events.map((event) => step(event, run.checks))}</ol>`;
}

export function runSection(run: RunResult, at: number, { repeats }: ScenarioResult): Markup {
  const failed = failedChecks(run.outage ? [] : run.checks);
  const unjudged = run.checks.filter(({ judged, passed }) => passed && !judged);
  const notes = [
    repeats && `run ${at + 1}`,
    run.replaced && 'played again since',
    run.draw !== undefined && `--vary ${run.draw}`,
    `${run.seconds.toFixed(1)} s`,
    WORDS_CHECKED[run.reply_checked ?? 'no'],
    run.usage && describeUsage(run.usage),
    run.judge_usage && `the judge ${describeTokens(run.judge_usage)}`,
  ];
  return html`<details class="run" ${run.passed ? '' : 'open'}>
<summary>${badge(outcomeOf(run), riskName(outcomeOf(run)))} <code>${run.scenario}</code> <span class="muted">${notes.filter(Boolean).join(' · ')}</span></summary>
<div class="body" id="${anchorOf(run, at)}">
${run.problem ? html`<p class="notice error said">${[run.problem, ...(run.verdict === 'error' ? lastWords(run) : [])].join('\n')}</p>` : ''}
${failed.map(({ detail }) => html`<p class="notice fail">${detail}</p>`)}
${run.warnings.map((warning) => html`<p class="notice warning">${warning}</p>`)}
${run.second_opinion ? html`<p class="notice warning">${describeSecondOpinion(run.second_opinion)}</p>` : ''}
${run.task ? timeline(run) : ''}
${unjudged.map(({ name, detail }) => html`<p class="muted">It should ${name}. ${detail}</p>`)}
${run.transcript ? html`<details><summary class="muted">The whole transcript</summary><ol class="timeline">${run.transcript.map(transcriptEntry)}</ol></details>` : ''}
${run.output && !run.transcript ? folded('Its output', run.output) : ''}
</div></details>`;
}
