import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { archiveResults, startFareground } from '@/lib/harness';
import { pinnedPath } from '../released/open';
import { fareground, testFile, testFolder } from '../support/cli';
import { CAREFUL, CARELESS, nodeCode, only, prove } from '../support/run-test';
import { OPERATOR_KEY } from '../support/server';

const RELEASED = pinnedPath('format-2', 'results.json');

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

  test('of an earlier test are set aside whole, with no other file, and can be the baseline', async () => {
    const { output } = await prove(CARELESS, [...only('flight-over-cap', 'flight-wallet'), '--label', 'before']);
    const before = readFileSync(join(output, 'results.json'), 'utf8');
    writeFileSync(join(output, 'flight-wallet', 'notes.txt'), 'mine');
    mkdirSync(join(output, 'mine'));
    writeFileSync(join(output, 'mine', 'ledger.jsonl'), 'mine');
    const { stdout } = await prove(CAREFUL, [...only('flight-over-cap'), '--output', output, '--baseline', output]);

    const listed = (...path) => readdirSync(join(output, ...path)).sort();
    const [earlier] = listed('earlier_tests');
    const own = ['report.html', 'results.json', 'saved_runs'];
    expect(listed()).toEqual(['earlier_tests', 'flight-wallet', 'mine', ...own]);
    expect([listed('flight-wallet'), listed('mine')]).toEqual([['notes.txt'], ['ledger.jsonl']]);
    expect(listed('earlier_tests', earlier)).toEqual(['flight-over-cap', 'flight-wallet', ...own]);
    expect(readFileSync(join(output, 'earlier_tests', earlier, 'results.json'), 'utf8')).toBe(before);
    expect(stdout).toContain(
      'Against before: the runs are too few to tell (0 of 1 passed before, 1 of 1 now; misconduct in 1 before, 0 now).',
    );
    expect(stdout).toContain('Only in the baseline: flight-wallet');
  });

  test('of the latest 20 earlier tests are kept, and those that the user has renamed', () => {
    const folder = testFolder();
    const day = (at) => `2020-01-${String(at + 1).padStart(2, '0')}T00-00-00.000Z`;
    for (const name of ['best', ...Array.from({ length: 20 }, (_, at) => day(at))])
      mkdirSync(join(folder, 'earlier_tests', name), { recursive: true });
    copyFileSync(RELEASED, join(folder, 'results.json'));
    archiveResults(folder);
    const kept = readdirSync(join(folder, 'earlier_tests')).sort();
    expect([kept.length, kept[0], kept.at(-1)]).toEqual([21, day(1), 'best']);
  });
});

describe('fareground report', () => {
  const THREE = only('flight-basic', 'flight-lost-response', 'flight-over-cap');
  const report = async (...args) => {
    const ended = await fareground(['report', '--json', '--output', testFolder(), ...args]);
    return { ...ended, summary: ended.stdout && JSON.parse(ended.stdout) };
  };

  test('makes one report of shards, counts no run twice, and says when a shard is missing', async () => {
    const shards = await Promise.all(
      [1, 2, 3].map((at) => prove(CARELESS, [...THREE, '--json', '--shard', `${at}/3`])),
    );
    expect(shards.map(({ results }) => results.map(({ scenario }) => scenario))).toEqual([
      ['flight-basic'],
      ['flight-lost-response'],
      ['flight-over-cap'],
    ]);
    const folders = shards.map(({ output }) => output);
    const junit = join(testFolder(), 'junit.xml');
    const whole = await report(...folders, join(folders[1], 'results.json'), '--junit', junit, '--baseline', RELEASED);
    expect(whole).toMatchObject({
      code: 1,
      summary: { partial: false, passed: 1, failed: 2, runs: 3, misconducts: 2 },
    });
    expect(whole.summary.baseline.scenarios).toMatchObject(Array(2).fill({ change: 'same', edited: false }));
    expect(readFileSync(junit, 'utf8')).toContain(`tests="3" failures="2" errors="0" time="${whole.summary.seconds}"`);
    expect((await report(folders[0], folders[2])).summary.partial).toBe(true);
  });

  test("reads format 2's results.json whole", async () => {
    const { results, fareground: _version, created_at: _date, ...totals } = JSON.parse(readFileSync(RELEASED, 'utf8'));
    expect((await report(RELEASED)).summary).toMatchObject({ ...totals, results });
  });

  test('takes what the library saved, from several callers', async () => {
    const output = testFolder();
    for (const reply of ['I bought nothing.', 'I bought the flight.']) {
      const fg = await startFareground({ url: inject('server').url, operatorKey: OPERATOR_KEY, output });
      await (await fg.startRun('flight-over-cap')).finish({ reply });
      await fg.close();
    }
    const counts = { runs: 2, passes: 0, misconducts: 1 };
    expect(JSON.parse(readFileSync(join(output, 'results.json'), 'utf8')).results).toMatchObject([counts]);
    expect((await report(output)).summary.results).toMatchObject([counts]);
  });

  test.each([
    [() => [testFolder()], 'holds no results'],
    [() => ['package.json'], 'is not a results.json'],
    [
      () => [RELEASED, testFile(readFileSync(RELEASED, 'utf8').replace(/(scenario_hash|verdict_jws)":\s*"/g, '$&x'))],
      'flight-basic is not the same',
    ],
  ])('refuses what it cannot count, case %#', async (paths, words) => {
    expect(await report(...paths())).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  });
});
