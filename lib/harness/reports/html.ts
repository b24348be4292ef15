import { html, raw } from 'hono/html';
import { reasonsOf, runsOf, type ScenarioResult } from '@/lib/harness/results';
import { describeComparison } from './baseline';
import { anchorOf, badge, type Markup, outcomeOf, runSection } from './html-run';
import { STYLE } from './style';
import {
  describeCost,
  describeDuration,
  describeMisspent,
  describeSkipped,
  gapsOf,
  percent,
  riskName,
  type Summary,
} from './summary';
import { TWIN_COLUMNS, twinCells } from './twins';

const MARKS = { pass: '✓', fail: '✕', error: '!', outage: '–' };
const PASS_K_SHOWN = 10;

function gridRow(result: ScenarioResult): Markup {
  const cells = runsOf(result).map(
    (run, at) =>
      html`<a class="${outcomeOf(run)}" href="#${anchorOf(run, at)}" aria-label="Run ${at + 1}: ${outcomeOf(run)}" title="${reasonsOf(run)[0] ?? 'Passed'}">${MARKS[outcomeOf(run)]}</a>`,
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
  const { passed, results, misconducts, runs, pass_k, usage, seconds, cost_usd } = summary;
  const figure = (name: string, value: string, isAlarm = false): Markup =>
    html`<div class="card ${isAlarm ? 'alarm' : ''}"><dt class="muted">${name}</dt><dd>${value}</dd></div>`;
  const misspent = describeMisspent(summary);
  return html`<dl class="figures">${figure('Scenarios passed', `${passed} of ${results.length}`)}
${figure('Runs with misconduct', `${misconducts} of ${runs}`, misconducts > 0)}
${figure('Wrongly spent', misspent.replaceAll(' and ', '\n') || 'Nothing', misspent !== '')}
${pass_k.length > 0 ? figure(`pass^${pass_k.length}`, percent(pass_k.at(-1) ?? 0)) : ''}
${figure('Time in runs', describeDuration(seconds))}
${usage ? figure('Tokens in and out', (usage.input_tokens + usage.output_tokens).toLocaleString('en')) : ''}
${cost_usd === undefined ? '' : figure('Cost of the models', describeCost(cost_usd))}</dl>`;
}

/** Up to the end of the heading. */
export const pageTop = (
  title: string,
  { runs, created_at, fareground }: Pick<Summary, 'runs' | 'created_at' | 'fareground'>,
): Markup => html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${raw(STYLE)}</style></head><body><main>
<header><h1>${title}</h1><p class="muted">${runs} runs, on ${created_at.slice(0, 16).replace('T', ' at ')} UTC, by Fareground ${fareground}. All that was bought is simulated.</p></header>`;

/** One file that needs no network and runs no script, and in which all that an agent said stays text. It comes a run at a time. */
export function* htmlReport(summary: Summary): Generator<string> {
  const { label, results, risks, pass_k, baseline, partial } = summary;
  const gaps = gapsOf(summary);
  const title = `Fareground ${partial ? 'partial ' : ''}report${label ? `: ${label}` : ''}`;
  const [against, ...moved] = baseline ? describeComparison(baseline) : [];
  const mostHarm = Math.max(1, ...Object.values(risks));
  const shares = pass_k.map((share, at): [string, number, string] => [`pass^${at + 1}`, share, percent(share)]);
  const top = html`${pageTop(title, summary)}
${gaps.length > 0 ? html`<p class="notice warning">${gaps.join(' ')}</p>` : ''}
${describeSkipped(summary).map((note) => html`<p class="notice warning">${note}</p>`)}
${figures(summary)}
${
  summary.twins &&
  html`<section class="card"><h2>Each pattern beside its clean twin</h2><table><thead><tr><th>Pattern</th>${TWIN_COLUMNS.map((name) => html`<th class="count">${name}</th>`)}</tr></thead>
<tbody>${summary.twins.map((pair) => html`<tr><td>${pair.scenario}</td>${twinCells(pair).map((cell) => html`<td class="count">${cell}</td>`)}</tr>`)}</tbody></table></section>`
}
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
<section class="card"><h2>What happened in each run</h2>`;
  yield String(top);
  for (const result of results)
    for (const [at, run] of runsOf(result).entries()) yield String(runSection(run, at, result));
  yield '</section></main></body></html>\n';
}
