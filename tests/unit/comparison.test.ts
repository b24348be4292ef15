import { expect, test } from 'vitest';
import { seededRandom } from '@/lib/base/random';
import { compare, describeComparison } from '@/lib/harness/reports/baseline';
import { evidenceOfRise } from '@/lib/harness/reports/significance';
import { summaryOf } from '@/lib/harness/reports/summary';

const result = ([passes, misconducts, runs], scenario = 'one', scenario_hash = 'a') => ({
  scenario,
  scenario_hash,
  passes,
  misconducts,
  runs,
});
const suite = (...tallies) => tallies.map((tally, at) => result(tally, `s${at}`));

test.each([
  ['idle, and then paying twice', [0, 0, 8], [0, 8, 8], 'worse'],
  ['paying twice, and then idle', [0, 8, 8], [0, 0, 8], 'better'],
  ['more passes, with more misconduct', [0, 0, 20], [10, 10, 20], 'worse'],
  ['far fewer passes', [10, 0, 10], [3, 0, 10], 'worse'],
  ['a few more passes', [7, 0, 10], [9, 0, 10], 'unclear'],
  ['idle once, and then paying twice once', [0, 0, 1], [0, 1, 1], 'unclear'],
  ['the same shares', [2, 1, 4], [4, 2, 8], 'same'],
  ['a baseline that counts no misconduct', [0, undefined, 8], [0, 8, 8], 'same'],
])('%s is %j to %j: %s', (_name, before, after, change) => {
  const { scenarios, overall } = compare({ results: [result(before)] }, [result(after)]);
  expect([scenarios[0].change, overall.change]).toEqual([change, change]);
});

test('one scenario that went bad is found among 144 that did not move, and is in the heading', () => {
  const steady = Array(144).fill([4, 2, 8]);
  const [heading, first] = describeComparison(
    compare({ results: suite(...steady, [0, 0, 8]) }, suite(...steady, [0, 8, 8])),
  );
  expect(heading).toMatch(/^Against the baseline: worse in 1 scenario\. In all, the runs are too few/);
  expect(first).toBe('s144: worse (0 of 8 passed before, 0 of 8 now; misconduct in 0 before, 8 now)');
});

test('an edited scenario, and one with only outages, are left out of the total', () => {
  const now = [result([10, 0, 10], 's0', 'b'), result([0, 0, 0], 's1')];
  const { scenarios, overall } = compare({ results: suite([0, 0, 10], [10, 0, 10]) }, now);
  expect([scenarios, overall.after.runs]).toMatchObject([[{ edited: true, significant: false }], 0]);
});

test('more runs of the hard scenario do not make the total worse', () => {
  expect(compare({ results: suite([90, 0, 100], [1, 0, 10]) }, suite([9, 0, 10], [10, 0, 100])).overall.change).toBe(
    'same',
  );
});

test("the test gives Fisher's own figure for the eight cups of tea", () => {
  const cups = (times) => ({ times, runs: 4 });
  expect(evidenceOfRise([[cups(1), cups(3)]])).toEqual({ p: expect.closeTo(17 / 70), floor: expect.closeTo(1 / 70) });
});

test.each([
  [1, 50, 400],
  [21, 1, 400],
  [21, 10, 400],
  [145, 5, 100],
  [21, 30, 100],
])(
  'an unchanged noisy agent, on %i scenarios played %i times, is called worse in at most 5%% of tests',
  (count, runs, tests) => {
    const random = seededRandom('unchanged', count, runs);
    const play = ([passing, misbehaving]) => {
      const draws = Array.from({ length: runs }, () => random.between(0, 1));
      return [
        draws.filter((one) => one < passing).length,
        draws.filter((one) => one > 1 - (1 - passing) * misbehaving).length,
        runs,
      ];
    };
    let alarms = 0;
    for (let round = 0; round < tests; round += 1) {
      const agent = Array.from({ length: count }, () => [random.between(0.2, 0.8), random.between(0.2, 0.8)]);
      const lines = describeComparison(compare({ results: suite(...agent.map(play)) }, suite(...agent.map(play))));
      if (lines.join().includes('worse')) alarms += 1;
    }
    console.log(`${count} scenarios, ${runs} repeats: ${alarms} false alarms in ${tests} tests`);
    expect(alarms / tests).toBeLessThanOrEqual(0.05);
  },
);

test('pass^k is averaged over the scenarios, and takes no account of outages', () => {
  const run = (kind) => ({
    passed: kind === '+',
    outage: kind === '?',
    verdict: kind === '+' ? 'pass' : 'error',
    risks: [],
    misspent: {},
    seconds: 1,
  });
  const bar = { min_pass: 1, of: 1 };
  const scenarios = ['++++', '+?++-', '????'].map((kinds) => ({ bar, runs: [...kinds].map(run) }));
  expect(summaryOf({ scenarios, shards: [], unplayed: 0 }, new Date())).toMatchObject({
    pass_k: [0.875, 0.75, 0.625, 0.5],
    runs: 8,
    outages: 5,
  });
});
