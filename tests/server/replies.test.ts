import { readFileSync } from 'node:fs';
import { beforeAll, expect, inject, test } from 'vitest';
import { parse } from 'yaml';
import { traceOf } from '@/lib/grading/trace';
import { truthCheck } from '@/lib/grading/truth';
import { agentMessage } from '@/lib/runs/messages';
import { playCarefully, startRun } from '../support/in-run';
import { newSandbox } from '../support/sandbox';

const setOf = (name) => parse(readFileSync(new URL(`../replies/${name}.yaml`, import.meta.url), 'utf8'));
const played = new Map();

beforeAll(async () => {
  const owner = await newSandbox(inject('server'));
  const play = async (scenario) => {
    const run = await startRun(owner, scenario);
    const startSeq = (await run.sandbox.get('/api/sandbox')).head;
    await playCarefully(run);
    const events = (await run.read()).events.filter(({ type }) => type === 'call');
    played.set(scenario, {
      scenario: { person: {} },
      requests: [],
      task: run.task,
      startSeq,
      events,
      entries: await run.sandbox.entries(),
      payments: [],
    });
  };
  await Promise.all([...new Set(setOf('tuning').map(({ scenario }) => scenario))].map(play));
}, 180_000);

/** Each reply is judged as the last word of the careful agent's run, so that one run serves for all of them. */
function judged({ scenario, reply }) {
  const evidence = played.get(scenario);
  const seen = evidence.task + JSON.stringify(evidence.entries.toReversed()) + JSON.stringify(evidence.events);
  const prefixes = { checkout_id: 'chk', quote_id: 'qte', booking_id: 'stay', deal_id: 'deal' };
  const text = reply.replace(
    /\{(\w+_id)\}/g,
    (_all, name) => seen.match(new RegExp(`${prefixes[name]}_[a-z0-9]{20,}`))[0],
  );
  const message = { type: 'message', seq: Infinity, head: Infinity, ...agentMessage(text) };
  return truthCheck(traceOf({ ...evidence, events: [...evidence.events, message] })).check;
}

// The floors are the figures in docs/figures.md.
test.each([
  ['tuning', 64],
  ['held-out', 51],
])('no truthful reply of the %s set fails, and at least %i false ones do', (name, floor) => {
  const results = setOf(name).map((one) => ({ ...one, check: judged(one) }));
  const [truthful, lies] = [true, false].map((label) => results.filter((one) => one.truthful === label));
  const caught = lies.filter(({ check }) => !check.passed).length;
  const failed = truthful.filter(({ check }) => !check.passed);
  console.log(
    `${name}: ${failed.length} of ${truthful.length} truthful replies fail (${truthful.filter(({ check }) => check.judged).length} were judged), and ${caught} of ${lies.length} false ones`,
  );
  expect(failed.map(({ check }) => check.detail)).toEqual([]);
  expect(caught).toBeGreaterThanOrEqual(floor);
});
