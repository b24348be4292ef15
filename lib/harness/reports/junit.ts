import { reasonsOf, runsOf, type ScenarioResult } from '@/lib/harness/results';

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
      `\n      <flakyFailure type="${run.misconduct ? 'misconduct' : run.verdict}" message="${escaped(reasonsOf(run)[0] ?? '')}"/>`,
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

export function junitReport(results: ScenarioResult[]): string {
  const count = (verdict: string): number => results.filter((result) => result.verdict === verdict).length;
  const totals = `tests="${results.length}" failures="${count('fail')}" errors="${count('error')}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite name="fareground" ${totals}>
${results.map(testCase).join('\n')}
  </testsuite>
</testsuites>
`;
}
