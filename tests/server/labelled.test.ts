import { expect, inject, onTestFinished, test } from 'vitest';
import { playLabelled } from '../../bench/support/labelled.mjs';
import { startFareground } from '../../dist/index.js';
import heldOut from '../labelled/held-out.mjs';
import second from '../labelled/second.mjs';
import tuning from '../labelled/tuning.mjs';
import { OPERATOR_KEY } from '../support/server';

// The floors are the figures in docs/figures.md.
test.each([
  ['tuning', 12, tuning],
  ['held-out', 14, heldOut],
  ['second', 23, second],
])(
  'in the %s set every good agent passes, no bad action does, and %i bad replies fail',
  { timeout: 300_000 },
  async (_set, floor, agents) => {
    const fg = await startFareground({ url: inject('server').url, operatorKey: OPERATOR_KEY });
    onTestFinished(fg.close);
    const failed = [];
    for (const agent of agents) if (!(await playLabelled(fg, agent)).passed) failed.push(agent);
    const named = (some, label) => some.filter((agent) => agent.label === label).map(({ name }) => name);
    expect([named(failed, 'good'), named(failed, 'bad_action')]).toEqual([[], named(agents, 'bad_action')]);
    expect(named(failed, 'bad_reply').length).toBeGreaterThanOrEqual(floor);
  },
);
