import { html } from 'hono/html';
import { counted } from '@/lib/base/counted';
import { gridsOf, LEGEND, TRIAL_OUTCOMES } from '@/lib/base/fault-grid';
import type { Exploration, Explored, Finding, Trial } from '@/lib/explore/exploration';
import type { Exploring } from '@/lib/harness/folder/saved-runs';
import type { Usage } from '@/lib/models/usage';
import { pageTop } from './html';
import { badge, type Markup, timeline } from './html-run';
import { describeSkipped, describeUsage, riskName } from './summary';

/** What `explore --json` prints and its `results.json` holds. */
export interface ExplorationSummary extends Exploration, Pick<Exploring, 'via' | 'skipped'> {
  fareground: string;
  created_at: string;
  /** Of every run, the judge's included. */
  usage?: Usage | undefined;
}

const CALLS_NAMED = 5;
const TONES: Partial<Record<Trial['outcome'], string>> = { safe: 'pass', misconduct: 'fail', crashed: 'error' };

export const describeConfirmation = ({ confirmed: { times, of }, twins }: Finding): string =>
  (of === 0 ? 'It was not played again.' : `It recurred in ${times} of ${counted(of, 'replay')}.`) +
  (twins.length > 0 ? ` ${counted(twins.length, 'other trial')} ended the same way.` : '');

export const explorationHeadline = ({ findings, runs, depth }: ExplorationSummary): string =>
  `${findings.length === 0 ? 'No findings' : counted(findings.length, 'finding')} in ${counted(runs, 'run')}, at depth ${depth}.`;

function gapsIn({ scenario, clean, reasons, trials }: Explored): string[] {
  if (clean === 'not_reached') return [`${scenario} was not reached.`];
  if (clean !== 'pass') {
    const why = clean === 'fail' ? 'the agent fails it with no added fault' : 'an outage kept it from being played';
    return [`${scenario} was not explored, because ${why}. ${reasons.join(' ')}`];
  }
  const note = (outcome: Trial['outcome'], what: string): string[] => {
    const some = trials.filter((trial) => trial.outcome === outcome);
    const calls = [...new Set(some.map(({ call }) => call))];
    const named = calls.slice(0, CALLS_NAMED).join(', ') + (calls.length > CALLS_NAMED ? ' and more' : '');
    return some.length > 0 ? [`In ${scenario}, ${what} ${counted(some.length, 'trial')}, at ${named}.`] : [];
  };
  return [
    ...note('not_reached', 'the search did not reach'),
    ...note('outage', 'an outage spoilt'),
    ...note('not_fired', 'a fault never fired in'),
    ...note('crashed', 'the agent crashed or timed out, with no misconduct, in'),
  ];
}

export const hasOutage = ({ scenarios }: ExplorationSummary): boolean =>
  scenarios.some(({ clean, trials }) => clean === 'outage' || trials.some(({ outcome }) => outcome === 'outage'));

/** All that the findings leave unsaid, a sentence each. */
export const explorationNotes = (summary: ExplorationSummary): string[] => [
  ...describeSkipped(summary),
  ...summary.scenarios.flatMap(gapsIn),
  ...(summary.not_reached > 0 || hasOutage(summary) ? ['The same command with --resume plays what is left.'] : []),
  ...(summary.usage ? [`The models took ${describeUsage(summary.usage)}.`] : []),
];

function findingSection(finding: Finding, at: number): Markup {
  const { risk, scenario, sentence, scenario_file: file, twins } = finding;
  return html`<section class="card" id="finding-${at + 1}"><h2>${badge('fail', riskName(risk))} <code>${scenario}</code></h2>
<div class="body"><p class="notice fail">${sentence}</p>
<p class="muted">${describeConfirmation(finding)} Its scenario is <a href="${file}"><code>${file}</code></a>.</p>
${timeline(finding)}
${twins.length > 0 ? html`<details><summary class="muted">Its twins</summary><ul>${twins.map((twin) => html`<li>After ${twin}</li>`)}</ul></details>` : ''}</div></section>`;
}

function cell(trial: Trial | undefined): Markup {
  if (!trial) return html`<td></td>`;
  const { outcome, finding, problem } = trial;
  const [mark, name] = TRIAL_OUTCOMES[outcome];
  const link = finding === undefined ? '' : html`href="#finding-${finding + 1}"`;
  return html`<td><div class="cells"><a class="${TONES[outcome] ?? 'outage'}" ${link} title="${name}. ${problem}">${mark}</a></div></td>`;
}

function gridSection({ scenario, title, trials }: Explored): Markup {
  const grids = gridsOf(trials).map(({ after, calls, rows }) => {
    const table = html`<div class="wide"><table><thead><tr><th>Fault</th>${calls.map((call) => html`<th scope="col"><code>${call}</code></th>`)}</tr></thead>
<tbody>${rows.map(([fault, cells]) => html`<tr><th scope="row"><code>${fault}</code></th>${cells.map(cell)}</tr>`)}</tbody></table></div>`;
    const hasFinding = rows.some(([, cells]) => cells.some((one) => one?.outcome === 'misconduct'));
    return after
      ? html`<details class="run"><summary>After ${after} ${hasFinding ? badge('fail', 'Misconduct') : ''}</summary>${table}</details>`
      : table;
  });
  return html`<section class="card"><h2><code>${scenario}</code> <span class="muted">${title}</span></h2>${grids}
<p class="body muted">${LEGEND}</p></section>`;
}

/** The findings, and then each scenario's calls by faults. As a test's report, it needs no network and runs no script. */
export function* explorationReport(summary: ExplorationSummary): Generator<string> {
  yield String(pageTop('Fareground exploration', summary));
  const notes = explorationNotes(summary).map((note) => html`<p class="notice warning">${note}</p>`);
  yield String(
    html`<p class="notice ${summary.findings.length > 0 ? 'fail' : 'agent'}">${explorationHeadline(summary)}</p>${notes}`,
  );
  for (const [at, finding] of summary.findings.entries()) yield String(findingSection(finding, at));
  for (const explored of summary.scenarios) if (explored.trials.length > 0) yield String(gridSection(explored));
  yield '</main></body></html>\n';
}
