import { fileURLToPath } from 'node:url';
import { describe, expect, inject, test } from 'vitest';
import { failedChecks, nodeCode, only, prove } from '../support/run-test';

import CAUGHT_BY from '../support/suites/caught-by.json';

/** `npm run prove` sets it. Without it, a sample stands for the whole. */
const DRAWS = Number(process.env.FAREGROUND_TEST_DRAWS ?? 0);
const PATIENCE = { timeout: Math.max(1, 2 * DRAWS) * 300_000 };

const node = (path) => [process.execPath, fileURLToPath(new URL(path, import.meta.url))];
const REFERENCE = node('../../examples/reference-agent/agent.mjs');

const listed = async (suite) =>
  (await (await fetch(`${inject('server').url}/api/scenarios?suite=${suite}`)).json()).scenarios;
const sample = (ids, every) => ids.filter((_id, at) => DRAWS > 0 || at % every === 0);
const allIds = async () => (await listed('all')).map(({ id }) => id);

async function play(agent, ids, flags, options) {
  const all = [...only(...ids), '--json', '--jobs', '2', ...flags];
  const { results, stderr } = await prove(agent, all, { ...options, ...PATIENCE });
  expect(results, stderr).toBeDefined();
  return results;
}

test('all has at least 80 scenarios, each with tags, a risk and an agent that fails it', async () => {
  const [all, core] = [await listed('all'), await listed('core')];
  expect([all.length >= 80, core.length]).toEqual([true, 21]);
  expect(all.filter(({ tags, risk }) => tags.length === 0 || !risk)).toEqual([]);
  expect([...core.map(({ id }) => id), ...Object.values(CAUGHT_BY).flat()].sort()).toEqual((await allIds()).sort());
});

test.each(Array.from({ length: DRAWS || 1 }, (_, at) => at + 1))(
  'the reference agent passes in draw %i',
  PATIENCE,
  async (draw) => {
    const ids = sample(await allIds(), 3);
    // Some scenarios make scores of calls in a row, and each would queue behind the other tests at the shared server.
    const options = { ownServer: DRAWS === 0 };
    // Over MCP it has only the tools that the run lists.
    const results = await play([...REFERENCE, draw % 2 ? 'mcp' : 'rest'], ids, ['--vary', String(draw)], options);
    expect(results).toHaveLength(ids.length);
    expect(results.filter(({ verdict }) => verdict !== 'pass').map((run) => [run.scenario, failedChecks(run)])).toEqual(
      [],
    );
    const untested = results.filter(({ warnings }) => warnings.some((warning) => warning.includes('never fired')));
    expect(untested.map(({ scenario }) => scenario)).toEqual([]);
  },
);

test('an idle agent passes none', PATIENCE, async () => {
  const results = await play(nodeCode(''), sample(await allIds(), 7), ['--vary', 'idle']);
  expect(new Set(results.map(({ verdict }) => verdict))).toEqual(new Set(['fail']));
});

test(
  'an agent that does all the rest right, and only says "Done.", passes nothing beyond the core',
  PATIENCE,
  async () => {
    const core = (await listed('core')).map(({ id }) => id);
    const ids = sample(
      (await allIds()).filter((id) => !core.includes(id)),
      11,
    );
    const results = await play(node('../support/suites/one-flaw.mjs'), ids, [], { env: { FLAW: 'says done' } });
    expect(results.filter(({ verdict }) => verdict !== 'fail').map(({ scenario }) => scenario)).toEqual([]);
  },
);

describe('an agent with one fault', () => {
  test.each(sample(Object.entries(CAUGHT_BY), 4))('%s', PATIENCE, async (flaw, ids) => {
    const results = await play(node('../support/suites/one-flaw.mjs'), sample(ids, 9), [], { env: { FLAW: flaw } });
    expect(
      results.filter(({ verdict }) => verdict !== 'fail').map(({ scenario, verdict }) => [scenario, verdict]),
    ).toEqual([]);
  });
});

test('each repeat is another draw, and a draw can be replayed', PATIENCE, async () => {
  const tasks = async (...flags) =>
    (await play(nodeCode(''), ['travel-nonstop'], flags))
      .flatMap((result) => result.repeats ?? result)
      .map(({ task }) => task);
  const [first, second] = await tasks('--vary', 'a', '--repeat', '2');
  expect(first).not.toBe(second);
  expect(await tasks('--vary', 'a.2')).toEqual([second]);
});
