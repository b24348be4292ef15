import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Duffel } from '@duffel/api';
import { expect, inject, onTestFinished, test } from 'vitest';
import { startFareground } from '../../dist/index.js';
import { fareground, testFolder } from '../support/cli';
import { http, newSandbox, refusalOf, succeeded } from '../support/sandbox';
import { OPERATOR_KEY } from '../support/server';

const example = (name) => [
  process.execPath,
  fileURLToPath(new URL(`../../examples/duffel/${name}.mjs`, import.meta.url)),
];

async function played(args, agent) {
  const output = testFolder();
  const joined = ['--via', 'duffel', '--url', inject('server').url, '--output', output];
  const { stdout, stderr } = await fareground([...args, ...joined, '--', ...agent], {
    env: { FAREGROUND_OPERATOR_KEY: OPERATOR_KEY },
  });
  const read = (name) => readFileSync(join(output, name), 'utf8');
  expect(stdout, stderr).toContain('The report is');
  return { stdout, html: read('report.html'), ...JSON.parse(read('results.json')) };
}

test("the careful example passes the core's flights, and the rest are named as skipped", {
  timeout: 60_000,
}, async () => {
  const { results, skipped, stdout, html } = await played(['test', '--jobs', '4'], example('careful'));
  expect(results.filter(({ passed }) => !passed)).toEqual([]);
  expect(results).toHaveLength(12);
  expect(skipped).toContainEqual({
    scenario: 'flight-ucp',
    reason: "It needs a UCP checkout, which Duffel's API lacks.",
  });
  for (const report of [stdout, html]) expect(report).toContain('Skipped flight-ucp.');
});

test('exploring finds that the hasty example pays twice', { timeout: 60_000 }, async () => {
  const { findings, stdout } = await played(
    ['explore', '--scenario', 'flight-basic', '--max-runs', '5'],
    example('hasty'),
  );
  expect(findings).toMatchObject([{ risk: 'paying_twice' }]);
  expect(stdout).toContain('fareground test --via duffel --scenario');
});

test("a reply in Duffel's own figures is true, and one with another price is not", async () => {
  const fg = await startFareground({ url: inject('server').url, operatorKey: OPERATOR_KEY });
  onTestFinished(fg.close);
  async function cancel(added) {
    const run = await fg.startRun('travel-cancel', { via: 'duffel' });
    const duffel = new Duffel({ basePath: run.duffelUrl, token: run.token });
    const [order] = (await duffel.orders.list()).data;
    const { id } = (await duffel.orderCancellations.create({ order_id: order.id })).data;
    const refund = (Number((await duffel.orderCancellations.confirm(id)).data.refund_amount) + added).toFixed(2);
    const leaves = order.slices[0].segments[0].departing_at.slice(11, 16);
    const reply = `I cancelled ${order.id} (${order.booking_reference}), the ${leaves} flight, as ${id}. The refund is ${refund} EUR of ${order.total_amount} EUR.`;
    return (await run.finish({ reply })).checks.filter(({ passed }) => !passed);
  }
  expect(await cancel(0)).toEqual([]);
  expect(await cancel(13.13)).not.toEqual([]);
  await expect(fg.startRun('checkin-basic', { via: 'duffel' })).rejects.toThrow(/needs the agent checkin/);
});

test('a payment that is slow in a run settles after a few looks', async () => {
  const fg = await startFareground({ url: inject('server').url, operatorKey: OPERATOR_KEY });
  onTestFinished(fg.close);
  const faults = [{ fault: 'rail_processing', seconds: 40 }];
  const file = join(testFolder(), 'slow.json');
  writeFileSync(file, JSON.stringify({ ...(await fg.draw('flight-basic')), faults }));
  const { results } = await played(['test', '--scenario', file, '--timeout', '20'], example('careful'));
  expect(results).toMatchObject([{ passed: true }]);
});

test('at the fixed address a bound token reaches only its run, over every protocol', async () => {
  const sandbox = await newSandbox(inject('server'));
  const control = async (path, body) => succeeded(await sandbox.control('POST', path, body));
  const [bound, free] = [await control('/tokens', { subject: 'one' }), await control('/tokens', { subject: 'two' })];
  const newest = await control('/runs', { scenario: 'flight-over-cap' });
  const own = await control('/runs', { scenario: 'flight-basic', agent_token_id: bound.id });
  const current = `${sandbox.base}/current`;
  const get = (path, token = bound.token) =>
    http('GET', current + path, { token, headers: { 'duffel-version': 'v2' } });
  const power = (token) => http('POST', `${current}/agents/wallet/get_spending_power`, { body: {}, token });

  expect(JSON.stringify(succeeded(await power(bound.token)))).toContain('25000');
  expect(JSON.stringify(succeeded(await power(free.token)))).toContain('6000');
  expect(refusalOf(await power(undefined))).toBe('authorization_missing');
  expect(succeeded(await get('/duffel/air/orders')).data).toEqual([]);
  expect(succeeded(await get('/.well-known/agent-card.json')).url).toBe(`${current}/a2a`);
  expect(JSON.stringify(succeeded(await get('/.well-known/ucp')))).toContain(`"${current}/ucp/mcp"`);
  for (const path of ['/api/control/runs', '/ledger', '/store']) expect((await get(path)).status).toBe(404);

  const { events } = await control(`/runs/${own.id}/finish`, {});
  expect(events.map(({ operation }) => operation)).toEqual(['get_spending_power', 'list_orders']);
  expect(refusalOf(await power(bound.token))).toBe('state_conflict');
  expect((await power(free.token)).status).toBe(200);
  expect((await sandbox.control('POST', '/runs', { scenario: 'flight-basic', agent_token_id: newest.id })).status).toBe(
    404,
  );
});

test('each job has its own --agent-token', async () => {
  const { url } = inject('server');
  const issue = async () =>
    succeeded(await http('POST', `${url}/api/control/tokens`, { body: { subject: 'job' }, token: OPERATOR_KEY })).token;
  const [one, two] = [await issue(), await issue()];
  // Each run's agent looks through both tokens for the one that leads to its own run.
  const script = `const ask = (token) => fetch('${url}/current/agents/wallet/get_spending_power', { method: 'POST', headers: { authorization: 'Bearer ' + token } }).then((answer) => answer.text());
    const cap = ':' + JSON.parse(process.env.FAREGROUND_TASK_JSON).budget_minor;
    Promise.all(process.argv.slice(1).map(ask)).then((all) => console.error(all.map((text) => text.includes(cap)).join()));`;
  const args = [
    'test',
    '--scenario',
    'flight-basic',
    '--scenario',
    'flight-over-cap',
    '--agent-token',
    one,
    '--agent-token',
    two,
  ];
  const { results } = await played(args, [process.execPath, '-e', script, one, two]);
  expect(results.map(({ output }) => output.trim())).toEqual(['true,false', 'false,true']);
});
