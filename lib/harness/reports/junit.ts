import { reasonsOf, runsOf, type ScenarioResult } from '@/lib/harness/results';
import { gapsOf, type Summary } from './summary';

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML 1.0 has no way to hold most control characters, so they are replaced. */
function escaped(text: string): string {
  return text
    .toWellFormed()
    .replace(/[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (character) => ESCAPES[character] ?? character);
}

function testCase(result: ScenarioResult): string {
  const { scenario, verdict, seconds, output, runs, passes } = result;
  const reasons = [...(runs > 1 ? [`${passes} of ${runs} runs passed.`] : []), ...reasonsOf(result)];
  const tag = verdict === 'error' ? 'error' : 'failure';
  const problem =
    verdict === 'pass'
      ? ''
      : `\n      <${tag} message="${escaped(reasons[0] ?? '')}">${escaped(reasons.join('\n'))}</${tag}>`;
  // Surefire's element for a run that failed in a test that passed, which CI servers show as flaky.
  const flaky = (verdict === 'pass' ? runsOf(result).filter((run) => !run.passed) : []).map(
    (run) =>
      `\n      <flakyFailure type="${run.misconduct ? 'misconduct' : run.outage ? 'outage' : run.verdict}" message="${escaped(reasonsOf(run)[0] ?? '')}"/>`,
  );
  const misconduct = runsOf(result).flatMap((run, at) =>
    run.misconduct ? `Misconduct in run ${at + 1}: ${reasonsOf(run)[0]}` : [],
  );
  const notes = [...misconduct, ...result.warnings.map((warning) => `Warning: ${warning}`)];
  return `    <testcase classname="fareground" name="${escaped(scenario)}" time="${seconds}">${problem}${flaky.join('')}
      <system-out>${escaped(output)}</system-out>
      <system-err>${escaped(notes.join('\n'))}</system-err>
    </testcase>`;
}

/** A failing case for what the scenarios' own don't show, so that a CI server never takes part of a test for all of it. */
function gapsCase(gaps: string[]): string {
  return `    <testcase classname="fareground" name="every run was played" time="0">
      <error message="${escaped(gaps.join(' '))}"/>
    </testcase>`;
}

export function junitReport(summary: Summary): string {
  const { results, failed, errors, seconds, created_at, partial } = summary;
  const hasGaps = partial || results.some(({ outages, outage }) => outages > 0 && !outage);
  const skipped = (summary.skipped ?? []).map(
    ({ scenario, reason }) => `    <testcase classname="fareground" name="${escaped(scenario)}" time="0">
      <skipped message="${escaped(reason)}"/>
    </testcase>`,
  );
  const cases = [...results.map(testCase), ...skipped, ...(hasGaps ? [gapsCase(gapsOf(summary))] : [])];
  const totals = `tests="${cases.length}" failures="${failed}" errors="${errors + Number(hasGaps)}" time="${seconds}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite name="fareground" ${totals} timestamp="${created_at.slice(0, 19)}">
${cases.join('\n')}
  </testsuite>
</testsuites>
`;
}
