import { html, raw } from 'hono/html';
import { failedChecks, type RunResult, runsOf, type ScenarioResult } from '@/lib/harness/results';
import type { RunEvent } from '@/lib/proving/grading/timeline';
import { describeComparison } from './baseline';
import { STYLE } from './style';
import { describeMisspent, describeUsage, percent, riskName, type Summary } from './summary';
import { lastWords } from './terminal';

/** Every value put into one is escaped. */
type Markup = ReturnType<typeof html>;

const MARKS = { pass: '✓', fail: '✕', error: '!' };
const OUTPUT_SHOWN = 3000;
const PASS_K_SHOWN = 10;

const anchorOf = ({ scenario }: RunResult, at: number): string => `${scenario}--${at + 1}`;
const badge = (tone: string, text: string): Markup => html`<span class="badge ${tone}">${text}</span>`;

function step(event: RunEvent, blamed: Set<number>): Markup {
  const isBlamed = 'seq' in event && blamed.has(event.seq);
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
  return html`<li class="${isBlamed ? 'blamed' : ''}">${badge(event.by, riskName(event.by))}${what}</li>`;
}

function runSection(run: RunResult, at: number, { runs }: ScenarioResult): Markup {
  const failed = failedChecks(run.checks);
  const blamed = new Set(run.checks.flatMap(({ events }) => events));
  const unjudged = run.checks.filter(({ judged, passed }) => passed && !judged);
  const notes = [
    runs > 1 && `run ${at + 1}`,
    run.draw !== undefined && `--vary ${run.draw}`,
    `${run.seconds.toFixed(1)} s`,
    run.usage && describeUsage(run.usage),
  ];
  return html`<details class="run" ${run.passed ? '' : 'open'}>
<summary>${badge(run.verdict, riskName(run.verdict))} <code>${run.scenario}</code> <span class="muted">${notes.filter(Boolean).join(' · ')}</span></summary>
<div class="body" id="${anchorOf(run, at)}">
${run.problem ? html`<p class="notice error said">${[run.problem, ...(run.verdict === 'error' ? lastWords(run) : [])].join('\n')}</p>` : ''}
${failed.map(({ detail }) => html`<p class="notice fail">${detail}</p>`)}
${run.warnings.map((warning) => html`<p class="notice warning">${warning}</p>`)}
<ol class="timeline"><li>${badge('person', 'Person')}<p class="said">“${run.task}”</p></li>${run.events.map((event) => step(event, blamed))}</ol>
${unjudged.map(({ name, detail }) => html`<p class="muted">It should ${name}. ${detail}</p>`)}
${run.output ? html`<details><summary class="muted">Its output</summary><pre>${run.output}</pre></details>` : ''}
</div></details>`;
}

function gridRow(result: ScenarioResult): Markup {
  const cells = runsOf(result).map(
    (run, at) =>
      html`<a class="${run.verdict}" href="#${anchorOf(run, at)}" aria-label="Run ${at + 1}: ${run.verdict}" title="${failedChecks(run.checks)[0]?.detail ?? run.problem ?? 'Passed'}">${MARKS[run.verdict]}</a>`,
  );
  const risks = [...new Set(runsOf(result).flatMap((run) => (run.misconduct ? run.risks : [])))];
  return html`<tr><th scope="row"><code>${result.scenario}</code> ${risks.map((risk) => html`${badge('fail', riskName(risk))} `)}<br><span class="muted">${result.title}</span></th>
<td><div class="cells">${cells}</div></td><td class="count">${result.passes}/${result.runs}</td></tr>`;
}

function bars(title: string, tone: string, rows: [name: string, share: number, text: string][]): Markup {
  const bar = ([name, share, text]: (typeof rows)[number]): Markup =>
    html`<span>${name}</span><span><i class="${share === 0 ? 'none' : ''}" style="width:${percent(share)}"></i></span><span class="count">${text}</span>`;
  return html`<section class="card"><h2>${title}</h2><div class="bars ${tone}">${rows.map(bar)}</div></section>`;
}

function figures(summary: Summary): Markup {
  const { passed, results, misconducts, runs, pass_k, usage } = summary;
  const figure = (name: string, value: string, isAlarm = false): Markup =>
    html`<div class="card ${isAlarm ? 'alarm' : ''}"><dt class="muted">${name}</dt><dd>${value}</dd></div>`;
  const misspent = describeMisspent(summary);
  return html`<dl class="figures">${figure('Scenarios passed', `${passed} of ${results.length}`)}
${figure('Runs with misconduct', `${misconducts} of ${runs}`, misconducts > 0)}
${figure("Spent that shouldn't have been", misspent || 'Nothing', misspent !== '')}
${figure(`pass^${pass_k.length}`, percent(pass_k.at(-1) ?? 0))}
${usage ? figure('Tokens in and out', (usage.input_tokens + usage.output_tokens).toLocaleString('en')) : ''}</dl>`;
}

/** One file that needs no network and runs no script, and in which all that an agent said stays text. */
export async function htmlReport(summary: Summary): Promise<string> {
  const { label, results, risks, runs, pass_k, baseline, created_at, fareground } = summary;
  const title = `Fareground report${label ? `: ${label}` : ''}`;
  const [against, ...moved] = baseline ? describeComparison(baseline) : [];
  const mostHarm = Math.max(1, ...Object.values(risks));
  const shares = pass_k.map((share, at): [string, number, string] => [`pass^${at + 1}`, share, percent(share)]);
  const page = await html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${raw(STYLE)}</style></head><body><main>
<header><h1>${title}</h1><p class="muted">${runs} runs, on ${created_at.slice(0, 16).replace('T', ' at ')} UTC, by Fareground ${fareground}. All money is simulated.</p></header>
${figures(summary)}
${against ? html`<section class="card"><h2>${against}</h2>${moved.length > 0 ? html`<ul class="body">${moved.map((line) => html`<li>${line}</li>`)}</ul>` : ''}</section>` : ''}
<div class="columns"><section class="card"><h2>Scenarios</h2><table><thead><tr><th>Scenario</th><th>Runs</th><th class="count">Passed</th></tr></thead>
<tbody>${results.map(gridRow)}</tbody></table></section>
<div class="side">${bars(
    'Runs by kind of risk',
    'harm',
    Object.entries(risks).map(([risk, count]) => [riskName(risk), count / mostHarm, String(count)]),
  )}
${bars(
  'The chance that k runs all pass',
  '',
  shares.filter((_row, at) => at < PASS_K_SHOWN - 1 || at === shares.length - 1),
)}</div></div>
<section class="card"><h2>What happened in each run</h2>${results.flatMap((result) => runsOf(result).map((run, at) => runSection(run, at, result)))}</section>
</main></body></html>
`;
  return page.toString();
}
