import { reasonsOf, type ScenarioResult } from '@/lib/harness/results';
import { describeComparison } from './baseline';
import { headlineOf, notesOf, type Summary } from './summary';

const REASON_LENGTH = 500;

/** An agent's words can be in a reason, and must not become markup, a mention, a link or the end of a cell. */
const asText = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\`*_[\]<>|&#~!@$]|:(?=\/\/)|(?<=www)\./g, (mark) => `&#${mark.charCodeAt(0)};`);

function row(result: ScenarioResult): string {
  const { scenario, verdict, passes, runs, misconducts, outage } = result;
  const mark =
    verdict === 'pass' && misconducts > 0
      ? `⚠️ pass, with misconduct in ${misconducts}`
      : { pass: '✅ pass', fail: '❌ fail', error: outage ? '🔌 outage' : '💥 error' }[verdict];
  return `| ${scenario} | ${mark} | ${passes}/${runs} | ${asText((reasonsOf(result)[0] ?? '').slice(0, REASON_LENGTH))} |`;
}

const table = (results: ScenarioResult[]): string =>
  ['| Scenario | Verdict | Passed | Why not |', '| --- | --- | --- | --- |', ...results.map(row)].join('\n');

/** A summary for a CI job's page, with whatever went wrong first. */
export function markdownReport(summary: Summary): string {
  const { label, results, baseline } = summary;
  const [clean, troubled] = [true, false].map((isClean) =>
    results.filter(({ passes, runs, outages }) => (passes === runs + outages) === isClean),
  );
  const [against, ...moved] = baseline ? describeComparison(baseline).map(asText) : [];
  const blocks = [
    `## Fareground${label ? `: ${asText(label)}` : ''}`,
    `**${headlineOf(summary)}**`,
    notesOf(summary)
      .map((note) => `- ${note}`)
      .join('\n'),
    against,
    moved.map((line) => `- ${line}`).join('\n'),
    troubled?.length && table(troubled),
    clean?.length && `<details><summary>${clean.length} passed every run</summary>\n\n${table(clean)}\n\n</details>`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
