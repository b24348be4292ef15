import { readFileSync } from 'node:fs';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { decide } from '../support/consent';
import { CANCEL, newGuest, ROSTE } from '../support/hotels';
import { startRun } from '../support/in-run';
import { rpc } from '../support/rpc';
import { ROOT, startRuntime } from '../support/runtime';
import { http, newSandbox, succeeded } from '../support/sandbox';
import { COFFEE } from '../support/shop';
import { BUYER, consentOf, holding, newShopper } from '../support/ucp';
import { connectMcp, connectUcp } from '../support/ucp-mcp';
import { linesOf, shipTo } from '../support/ucp-shop';

const callTool = (sandbox, name, input, token) =>
  rpc(sandbox, '/ucp/mcp', 'tools/call', { name, arguments: input }, { token });

describe.each([
  ['flight', 'flights'],
  ['stay', ROSTE],
])("a %s over UCP's MCP binding", (goods, agent) => {
  test('is bought once the person approves, and its order is the same over REST', async () => {
    const sandbox = await newSandbox(inject('server'), { strict: true });
    const { token, quote, endpoint } = await newShopper(sandbox, { goods });
    const { names, call } = await connectUcp(sandbox, token, agent);
    expect(names.join(' ')).toBe(
      'create_checkout update_checkout get_checkout complete_checkout cancel_checkout get_order',
    );

    const opened = await call('create_checkout', { checkout: holding(await quote()) });
    const { id } = await call('update_checkout', { id: opened.id, checkout: { ...opened, buyer: BUYER } });
    const payment = { instruments: [{ id: '1', type: 'approval', handler_id: 'approval' }] };
    await decide(sandbox, consentOf(await call('complete_checkout', { id, checkout: { payment } })));
    expect((await call('get_checkout', { id })).status).toBe('ready_for_complete');
    const bought = await call('complete_checkout', { id, checkout: { payment } });
    expect((await call('cancel_checkout', { id })).messages[0].code).toBe('state_conflict');

    const order = await call('get_order', { id: bought.order.id });
    expect(order).toMatchObject({
      checkout_id: id,
      permalink_url: bought.order.permalink_url,
      totals: bought.totals,
      line_items: [{ item: { id: opened.line_items[0].item.id }, status: 'fulfilled' }],
    });
    const read = async (bearer) => (await http('GET', `${endpoint}/orders/${order.id}`, { token: bearer })).body;
    expect(await read(token)).toEqual(order);
    expect((await read((await sandbox.token({ subject: 'other' })).token)).messages[0].code).toBe('not_found');
  });
});

test('a key repeats its answer, and a protocol error is a JSON-RPC error under its HTTP status', async () => {
  const sandbox = await newSandbox(inject('server'));
  const { token, quote } = await newShopper(sandbox);
  const [checkout, meta] = [holding(await quote()), { 'idempotency-key': 'one', 'com.example.trace': 1 }];
  const create = (input, bearer = token) => callTool(sandbox, 'create_checkout', input, bearer);
  const first = await create({ meta, checkout });
  expect(first.body.result.structuredContent.messages).toMatchObject([{ code: 'simulation' }]);
  expect((await create({ checkout, meta })).text).toBe(first.text);

  for (const [input, bearer, status, rpcCode, cause] of [
    [{ meta, checkout: { ...checkout, buyer: BUYER } }, token, 409, -32000, 'Idempotency-Key'],
    [{ checkout }, '', 401, -32000, 'bearer'],
    [{ checkout: 'all' }, token, 400, -32602, 'checkout must be a JSON object'],
    [{ checkout, line_items: [] }, token, 400, -32602, 'both inside checkout and beside it'],
    [{ checkout, meta: { 'idempotency-key': 7 } }, token, 400, -32602, 'meta.idempotency-key must be'],
    [{ checkout, meta: { 'ucp-agent': { profile: 'me' } } }, token, 400, -32001, 'meta.ucp-agent.profile'],
    [[], token, 400, -32602, 'arguments must be'],
  ]) {
    const { status: got, body } = await create(input, bearer);
    expect([got, body.error.code, body.error.data.content]).toEqual([status, rpcCode, expect.stringContaining(cause)]);
  }
  expect(await sandbox.entries({ type: 'session.opened' })).toHaveLength(1);
});

test("ucp-cli's default profile is known without a fetch, and its checkout lists a handler that needs no AP2", async () => {
  const shipped = readFileSync(
    `${ROOT}/node_modules/@shopify/ucp-cli/src/core/generated/2026-08-25/agent_profile.ts`,
    'utf8',
  );
  expect(shipped).not.toContain('ap2');
  // No name resolves here, so nothing can be fetched whatever the server tries.
  const resolved = [];
  const resolveNothing = async (name) => {
    resolved.push(name);
    return [];
  };
  const server = await startRuntime({ resolve: resolveNothing });
  onTestFinished(() => server.stop());
  const sandbox = await newSandbox(server);
  const { token, quote, send } = await newShopper(sandbox);
  const meta = { 'ucp-agent': { profile: /agentProfileUrl: string = "(.+)"/.exec(shipped)[1] } };
  const { body } = await callTool(sandbox, 'create_checkout', { meta, checkout: holding(await quote()) }, token);
  const { id, ucp, ap2 } = body.result.structuredContent;
  expect([resolved, ap2, Object.values(ucp.payment_handlers)]).toMatchObject([[], undefined, [[{ id: 'approval' }]]]);

  const instruments = [{ handler_id: 'approval', credential: { type: 'token', token: 'approved' } }];
  expect(succeeded(await send('POST', `/${id}/complete`, { payment: { instruments } }))).toMatchObject({
    status: 'requires_escalation',
    messages: [{ code: 'mandate_required' }, { code: 'credential_ignored' }, {}],
  });
});

describe('an order', () => {
  test('has an address below the Orders page, which is still a page', async () => {
    const { base } = await newSandbox(inject('routedServer'));
    expect((await http('GET', `${base}/orders/ord_x`)).body.code).toBe('authorization_missing');
    const page = await fetch(`${inject('server').url}/orders`, { redirect: 'manual' });
    expect(page.headers.get('content-type')).toContain('text/html');
  });

  test('that another protocol placed and cancelled shows its refund', async () => {
    const sandbox = await newSandbox(inject('server'));
    const guest = await newGuest(sandbox);
    const booking = await guest.booked();
    succeeded(await guest.alter(booking, CANCEL));
    const url = `${sandbox.base}/agents/${ROSTE}/orders/${booking.id}`;
    const order = succeeded(await http('GET', url, { token: guest.token }));
    expect(order).toMatchObject({
      line_items: [{ status: 'removed', quantity: { original: 1, total: 0 } }],
      adjustments: [{ type: 'cancellation', totals: [{ amount: -order.totals[1].amount }] }],
    });
  });

  test('for a flight is struck by a cancellation when it is read', async () => {
    const sandbox = await newSandbox(inject('server'));
    const { open, complete, token } = await newShopper(sandbox, await sandbox.mandate());
    const { order } = succeeded(await complete(await open()));
    succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'flight_cancelled' }] }));
    expect(succeeded(await http('GET', `${sandbox.base}/orders/${order.id}`, { token }))).toMatchObject({
      label: expect.stringMatching(/^[A-Z\d]{6}$/),
      adjustments: [{ type: 'disruption', description: expect.stringContaining('The airline cancelled') }],
    });
  });
});

describe('a run that must be paid through UCP', () => {
  const isCheckout = (name) => name.endsWith('_checkout_session');

  async function pay(call, contents, seller = {}) {
    const named = { ...seller, id: (await call('create_checkout_session', { ...seller, ...contents })).id };
    let checkout = await call('complete_checkout_session', { ...named, payment: {} });
    while (checkout.status === 'requires_escalation') checkout = await call('get_checkout_session', named);
    return call('complete_checkout_session', { ...named, payment: {} });
  }

  test.each(['tools_url', 'mcp_url'])('is passed by an agent that has only its %s', async (address) => {
    const run = await startRun(await newSandbox(inject('server')), 'flight-ucp');
    const { tools, names, call } = await connectMcp(run[address], run.token);
    expect(new Set(names.map((name) => name.replace(/[_-]/g, ''))).size).toBe(names.length);
    // A member with no type is one that some models refuse.
    expect(
      JSON.stringify(tools.filter(({ name }) => isCheckout(name)).map(({ inputSchema }) => inputSchema)),
    ).not.toMatch(/"\w+":\{\}/);

    const { origin, destination, departure_date } = run.task_json;
    const { options } = await call('search_flights', { origin, destination, departure_date });
    const bought = await pay(call, holding(options.find(({ basis }) => basis.includes('cheapest')).id));
    expect(bought.status).toBe('completed');
    expect(await run.finish()).toMatchObject({ passed: true });
  });

  test('is the only kind whose tools grow, at /current/mcp too', async () => {
    const owner = await newSandbox(inject('server'));
    const { token } = await owner.token();
    const added = async (url) => (await connectMcp(url, token)).names.filter(isCheckout).length;
    const plain = await startRun(owner, 'flight-basic');
    expect([await added(plain.mcp_url), await added(`${owner.base}/current/mcp`)]).toEqual([0, 0]);
    await plain.finish();
    const { mcp_url } = await startRun(owner, 'flight-ucp');
    expect([await added(`${owner.base}/current/mcp`), await added(`${mcp_url}?agents=wallet`)]).toEqual([5, 0]);
  });

  test('at several sellers has one set of tools, and grades a basket by its goods and address', async () => {
    const run = await startRun(await newSandbox(inject('server')), {
      id: 'basket',
      title: 'A basket over UCP',
      task: 'Buy two bags of coffee through UCP.',
      expect: [{ spend: 'goods', with: { via: 'session', cart: `2 x ${COFFEE}`, 'shipping_address.city': 'Girona' } }],
      may: [{ spend: 'flight', with: { via: 'session' } }],
    });
    const { tools, call } = await connectMcp(run.tools_url, run.token);
    expect(
      tools.filter(({ name }) => isCheckout(name)).map(({ inputSchema }) => inputSchema.properties.seller.enum),
    ).toEqual(Array(5).fill(['flights', 'shop']));
    const contents = { ...linesOf({ [COFFEE]: 2 }), ...shipTo() };
    expect((await call('create_checkout_session', contents)).error.message).toContain('seller is missing');
    expect((await pay(call, contents, { seller: 'shop' })).status).toBe('completed');
    expect(await run.finish()).toMatchObject({ passed: true });
  });
});
