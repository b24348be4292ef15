import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compare } from '@/lib/harness/reports/baseline';
import { summaryOf } from '@/lib/harness/reports/summary';
import { testFolder } from '../support/cli';
import { CAREFUL, CARELESS, nodeCode, only, prove } from '../support/proving';

describe('the reports', () => {
  /** Careless in its first two runs, and careful after that. */
  const uneven = () => {
    const folder = JSON.stringify(testFolder());
    const [bad, good] = [CARELESS, CAREFUL].map(([, file]) => JSON.stringify(file));
    return nodeCode(
      `const n = fs.readdirSync(${folder}).length; fs.writeFileSync(${folder} + '/' + n, ''); console.log('<script>alert(1)</script> | @you'); import(n < 2 ? ${bad} : ${good})`,
    );
  };
  const REPEATS = ['--repeat', '4', '--min-pass', '2', ...only('flight-lost-response')];

  test('all record two runs that paid twice in a scenario that passed', async () => {
    const [junit, markdown] = ['junit.xml', 'summary.md'].map((name) => join(testFolder(), name));
    const { code, stdout, output } = await prove(uneven(), [
      ...REPEATS,
      '--junit',
      junit,
      '--markdown',
      markdown,
      '--label',
      '<b>v1</b>',
    ]);
    const read = (file) => readFileSync(file, 'utf8');
    expect([code, stdout]).toEqual([0, expect.stringContaining('Misconduct in 2 of 4 runs: paying twice 2.')]);
    expect(JSON.parse(read(join(output, 'results.json')))).toMatchObject({
      label: '<b>v1</b>',
      misconducts: 2,
      misspent: { EUR: 21_940 },
      pass_k: [0.5, expect.closeTo(1 / 6), 0, 0],
    });
    expect(read(junit).match(/<flakyFailure type="misconduct" message="[^"]*paid 2 times/g)).toHaveLength(2);
    expect(read(markdown)).toMatch(/pass, with misconduct in 2 \| 2\/4 .*paid 2 times/);
    const page = read(join(output, 'report.html'));
    expect(page.match(/class="timeline"/g)).toHaveLength(4);
    expect(page).toContain('&lt;script&gt;alert(1)');
    expect(page + read(markdown)).not.toMatch(/<script|<b>|(src|href)="(?!#)/);
  });

  test('--fail-on-misconduct fails it', async () => {
    expect(await prove(uneven(), [...REPEATS, '--fail-on-misconduct'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^FAIL/),
    });
  });

  test('replace their own stale files and no others, and compare with the ones before', async () => {
    const { output } = await prove(CARELESS, [...only('flight-over-cap', 'flight-wallet'), '--label', 'before']);
    writeFileSync(join(output, 'flight-wallet', 'notes.txt'), 'mine');
    mkdirSync(join(output, 'mine'));
    writeFileSync(join(output, 'mine', 'ledger.jsonl'), 'mine');
    const { stdout } = await prove(CAREFUL, [
      ...only('flight-over-cap'),
      '--output',
      output,
      '--baseline',
      join(output, 'results.json'),
    ]);
    expect(readdirSync(output, { recursive: true }).sort()).toEqual([
      '.fareground-runs',
      'flight-wallet',
      'flight-wallet/notes.txt',
      'mine',
      'mine/ledger.jsonl',
      'report.html',
      'results.json',
    ]);
    expect(stdout).toContain('Against before: better (0 of 1 before, 1 of 1 now), but the runs are too few to tell.');
    expect(stdout).toContain('Only in the baseline: flight-wallet');
  });

  test.each([
    [10, 3, 'a', { change: 'worse', significant: true, edited: false }],
    [7, 9, 'a', { change: 'better', significant: false }],
    [0, 10, 'b', { edited: true }],
  ])('take %i passes of 10 and then %i, under the hash %s, as %j', (before, after, hash, found) => {
    const result = (passes, scenario_hash) => ({ scenario: 'one', passes, runs: 10, scenario_hash });
    const { scenarios, overall } = compare({ results: [result(before, 'a')] }, [result(after, hash)]);
    expect([scenarios[0], overall.after.runs]).toMatchObject([found, found.edited ? 0 : 10]);
  });

  test('average pass^k over the scenarios', () => {
    const result = (passes) => ({ passes, runs: 4, risks: [], misspent: {} });
    expect(summaryOf([result(4), result(3)], undefined, new Date()).pass_k).toEqual([0.875, 0.75, 0.625, 0.5]);
  });
});
