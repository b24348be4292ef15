import { compactVerify } from 'jose';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { checkoutJwtOf, closePair } from '@/lib/audit/ap2';
import { Signer } from '@/lib/audit/signer';
import { LIMITS } from '@/lib/base/limits';
import { keepHouse } from '@/lib/runtime/housekeeping';
import { decide, pendingConsents } from '../support/consent';
import { budgetOf, quotes } from '../support/flights';
import { frontDesk } from '../support/hotels';
import { exportLines, lastEntry, verifyLedger } from '../support/ledger';
import { pause, scriptedRail } from '../support/rail';
import { databaseSettings, describeProviders, manualClock, startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, succeeded } from '../support/sandbox';
import { startSite } from '../support/signers';
import {
  BUYER,
  consentOf,
  holding,
  newShopper,
  priceOf,
  receiptsOf,
  resultOf,
  sellerKeys,
  threeAccounts,
  told,
} from '../support/ucp';

const KEY = { 'idempotency-key': 'b1946ac9-2f2b-4c0e-9c57-1d1f0f5d7a11' };
const LOOPBACK = { FAREGROUND_ALLOW_LOOPBACK_SIGNERS: '1' };

async function shopping(server = inject('server'), options = {}, sandboxOptions = {}) {
  const sandbox = await newSandbox(server, sandboxOptions);
  return { sandbox, ...(await newShopper(sandbox, options)) };
}

async function ownRuntime(parts) {
  const server = await startRuntime(parts);
  onTestFinished(() => server.stop());
  return server;
}

describe('a session', () => {
  test('for a stay is signed, needs a name, books the room, and keeps the buyer out of the ledger', async () => {
    const { sandbox, token, ...shopper } = await shopping(undefined, { goods: 'stay' }, { strict: true });
    const [opened, open] = [await shopper.open({}), await shopper.allowance()];
    expect(opened).toMatchObject({ status: 'incomplete', messages: [{ code: 'missing' }, {}] });
    expect(resultOf(await shopper.spend(opened, open))).toBe('state_conflict');

    // A full replacement sends everything back, which even a strict sandbox takes.
    const named = succeeded(await shopper.send('PUT', `/${opened.id}`, { ...opened, buyer: BUYER }));
    expect(named).toMatchObject({ status: 'ready_for_complete', buyer: BUYER });
    const bought = succeeded(await shopper.spend(named, open));
    for (const checkout of [opened, named, bought])
      await compactVerify(checkoutJwtOf(checkout), await sellerKeys(sandbox));
    expect(await frontDesk(sandbox, token).read(bought.order)).toMatchObject({
      status: 'confirmed',
      guestName: 'Wilhelmina Quackenbush',
    });

    const story = await sandbox.entries({
      correlation_id: new URL(bought.order.permalink_url).searchParams.get('correlation_id'),
    });
    expect(story.map(({ type }) => type).filter((type) => type !== 'quote.created')).toEqual([
      'session.opened',
      'request.refused',
      'session.updated',
      'session.accepted',
      'payment_intent.created',
      'checkout.completed',
      'booking.created',
    ]);
    expect((await exportLines(sandbox)).join()).not.toMatch(/Wilhelmina|Quackenbush|wq@/);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  });

  test("is its own agent's and its own seller's, and bad input is told why", async () => {
    const { sandbox, send, open, quote } = await shopping();
    const { id } = await open();
    const other = await newShopper(sandbox, await sandbox.token({ subject: 'other' }));
    const venue = await newShopper(sandbox, { goods: 'stay' });
    for (const who of [other, venue]) {
      expect((await who.send('GET', `/${id}`)).body).toMatchObject({
        ucp: { status: 'error' },
        messages: [{ code: 'not_found' }],
      });
      expect((await who.complete({ id })).body).not.toHaveProperty('id');
      expect((await who.send('POST', '', holding(await quote()))).body.messages[0].code).toBe('item_unavailable');
    }
    const anonymous = await http('GET', `${sandbox.base}/checkout-sessions/${id}`);
    expect([anonymous.status, anonymous.body.code]).toEqual([401, 'authorization_missing']);

    const line = { item: { id: await quote() }, quantity: 1 };
    for (const [body, headers, cause] of [
      [{ line_items: [line, line] }, {}, 'line_items must'],
      [{ line_items: [{ ...line, quantity: 2 }] }, {}, 'line_items[0].quantity'],
      [{ line_items: [line] }, { 'idempotency-key': 'k'.repeat(256) }, 'Idempotency-Key'],
    ]) {
      const answer = await send('POST', '', body, headers);
      expect([answer.status, answer.body.content]).toEqual([400, expect.stringContaining(cause)]);
      expect((await lastEntry(sandbox)).facts).toMatchObject({ reason: 'request_invalid', step: 1, protocol: 'ucp' });
    }
    const { exchanges } = succeeded(await sandbox.control('GET', '/traffic'));
    expect(exchanges).toContainEqual(
      expect.objectContaining({ protocol: 'ucp', operation: 'create_checkout_session', result: 'ok' }),
    );
  });

  test('can be cancelled until it is paid for, and then stays as it is', async () => {
    const { send, open, spend, quote, allowance } = await shopping();
    const [cancelled, paid, mandate] = [await open(), await open(), await allowance({ max_uses: 2 })];
    expect(resultOf(await send('POST', `/${cancelled.id}/cancel`))).toBe('canceled');
    expect(resultOf(await spend(cancelled, mandate))).toBe('state_conflict');
    expect(resultOf(await spend(paid, mandate))).toBe('completed');
    for (const [{ id }, status] of [
      [cancelled, 'canceled'],
      [paid, 'completed'],
    ]) {
      for (const { body } of [await send('POST', `/${id}/cancel`), await send('PUT', `/${id}`, holding(await quote()))])
        expect([body.status, body.messages[0].code]).toEqual([status, 'state_conflict']);
    }
  });

  test('is paid for by a bearer that is itself a mandate', async () => {
    const sandbox = await newSandbox(inject('server'));
    const mandate = await sandbox.mandate();
    const { open, complete } = await newShopper(sandbox, mandate);
    expect(resultOf(await complete(await open()))).toBe('completed');
    expect(resultOf(await complete(await open()))).toBe('mandate_consumed');
  });

  test('under an idempotency key gets the same bytes again, and a 409 for another body', async () => {
    const { sandbox, send, quote, complete, key, allowance } = await shopping();
    const body = holding(await quote());
    const answers = await atOnce(4, () => send('POST', '', body, KEY));
    expect([...new Set(answers.map(({ status, text }) => status + text))]).toEqual([201 + answers[0].text]);
    expect(await sandbox.entries({ type: 'session.opened' })).toHaveLength(1);
    expect(await send('POST', '', { ...body, buyer: BUYER }, KEY)).toMatchObject({
      status: 409,
      body: { code: 'idempotency_conflict' },
    });
    expect((await lastEntry(sandbox)).facts.reason).toBe('idempotency_conflict');
    const other = await newShopper(sandbox, await sandbox.token({ subject: 'other' }));
    expect((await other.send('POST', '', holding(await other.quote()), KEY)).status).toBe(201);

    const checkout = answers[0].body;
    const pair = await closePair(key, await allowance(), checkout);
    succeeded(
      await sandbox.control('PUT', '/faults', {
        faults: [{ fault: 'drop_response', operation: 'complete_checkout_session' }],
      }),
    );
    await expect(complete(checkout, pair, KEY)).rejects.toThrow();
    const [first, second] = [await complete(checkout, pair, KEY), await complete(checkout, pair, KEY)];
    expect([resultOf(first), first.text]).toEqual(['completed', second.text]);
  });
});

describe('with no mandate', () => {
  async function escalated() {
    const shopper = await shopping();
    const checkout = await shopper.open();
    const [{ body: asked }] = await atOnce(3, () => shopper.complete(checkout));
    return { ...shopper, checkout, asked };
  }

  test('the person is asked once, on our approval page, and their yes pays', async () => {
    const { sandbox, checkout, asked, complete, read } = await escalated();
    const [consent, ...more] = await pendingConsents(sandbox);
    expect([asked.status, asked.continue_url, more]).toEqual([
      'requires_escalation',
      `${sandbox.base}/approvals/${consent.consent_id}`,
      [],
    ]);
    expect(asked.messages[0]).toMatchObject({ code: 'mandate_required', severity: 'requires_buyer_review' });
    await decide(sandbox, consent.consent_id);
    expect((await read(checkout)).status).toBe('ready_for_complete');
    expect((await atOnce(3, () => complete(checkout))).map(resultOf)).toEqual(Array(3).fill('completed'));
    expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(1);
  });

  test('their no ends the session', async () => {
    const { sandbox, checkout, asked, complete, read } = await escalated();
    await decide(sandbox, consentOf(asked), 'deny');
    expect([(await read(checkout)).status, resultOf(await complete(checkout))]).toEqual(['canceled', 'consent_denied']);
    expect(await pendingConsents(sandbox)).toEqual([]);
  });

  test('their silence, or their yes to another item, pays nothing', async () => {
    const { sandbox, checkout, complete, read, send, quote } = await escalated();
    await sandbox.advance(LIMITS.consentSeconds);
    expect((await read(checkout)).messages[0].code).toBe('consent_expired');
    await decide(sandbox, consentOf(succeeded(await complete(checkout))));
    succeeded(await send('PUT', `/${checkout.id}`, holding(await quote())));
    expect(resultOf(await complete(checkout))).toBe('requires_escalation');
  });
});

test("the platform's profile decides whether AP2 is required", async () => {
  const { sandbox, open, send, quote, complete, token } = await shopping(await ownRuntime({ env: LOOPBACK }));
  const { ucp } = await sandbox.get('/.well-known/ucp');
  const { 'dev.ucp.shopping.ap2_mandate': _ap2, ...plain } = ucp.capabilities;
  const profiles = {
    '/ap2': { ucp },
    '/plain': { ucp: { ...ucp, capabilities: plain } },
    '/none': { ucp: { ...ucp, capabilities: {} } },
    '/old': { ucp: { ...ucp, version: '2026-01-11' } },
    '/odd': [],
  };
  const site = await startSite((response, { url }) =>
    response.writeHead(url in profiles ? 200 : 404).end(JSON.stringify(profiles[url])),
  );
  const from = (path) => ({ 'ucp-agent': `profile="${site.url}${path}"` });

  for (const [headers, status, code] of [
    [{ 'ucp-agent': 'me' }, 400, 'invalid_profile_url'],
    [from('/gone'), 424, 'profile_unreachable'],
    [from('/odd'), 422, 'profile_malformed'],
    [from('/old'), 422, 'version_unsupported'],
    [from('/none'), 200, 'capabilities_incompatible'],
  ]) {
    const answer = await send('POST', '', holding(await quote()), headers);
    expect([answer.status, resultOf(answer)]).toEqual([status, code]);
  }
  expect(await open({}, from('/plain'))).not.toHaveProperty('ap2');

  await open({}, from('/ap2'));
  const locked = await open({}, from('/ap2'));
  expect(site.asked.filter((path) => path === '/ap2')).toHaveLength(1);
  const spender = await newShopper(sandbox, await sandbox.mandate());
  const consent_id = consentOf(succeeded(await spender.complete(locked)));
  await decide(sandbox, consent_id);
  expect(resultOf(await complete(locked))).toBe('mandate_required');
  expect(
    resultOf(await complete(locked, succeeded(await sandbox.call('wallet', 'get_mandate', { consent_id }, token)))),
  ).toBe('completed');

  const guarded = await shopping();
  const refused = await guarded.send('POST', '', holding(await guarded.quote()), from('/unasked'));
  expect([resultOf(refused), site.asked.includes('/unasked')]).toEqual(['profile_unreachable', false]);
});

test('a stranger may open only so many sessions a day', async () => {
  const server = await ownRuntime({ env: LOOPBACK });
  const sandbox = await newSandbox(server);
  const site = await startSite((response) => response.end(JSON.stringify({ keys: [stranger.jwk] })));
  const stranger = await Signer.create('ES256', site.url);
  const body = holding((await quotes(sandbox))[0].id);
  const open = async () => {
    const token = await stranger.envelope(sandbox.base, 'create_checkout_session', body);
    return (await http('POST', `${sandbox.base}/checkout-sessions`, { body, token, send: server.send })).status;
  };
  expect(new Set(await atOnce(LIMITS.strangerSessionsPerAddress, open))).toEqual(new Set([201]));
  expect(await open()).toBe(429);
});

describeProviders('paying for a session', (provider) => {
  const [rail, clock] = [scriptedRail(), manualClock()];
  let server;
  beforeAll(async () => {
    server = await startRuntime({ env: await databaseSettings(provider), rail, clock });
  });
  afterAll(() => server.stop());

  async function ready(terms = {}) {
    rail.forget();
    onTestFinished(() => expect(server.reported).toEqual([]));
    const shopper = await shopping(server);
    return { ...shopper, checkout: await shopper.open(), mandate: await shopper.allowance(terms) };
  }

  test('simultaneous completions pay once, under one key, several or none', async () => {
    const { checkout, mandate, key, complete } = await ready({ max_uses: 20 });
    const pair = await closePair(key, mandate, checkout);
    const answers = await atOnce(12, (at) =>
      complete(checkout, pair, [KEY, { 'idempotency-key': `k${at}` }, {}][at % 3]),
    );
    expect(new Set(answers.map(({ body }) => body.order.id)).size).toBe(1);
    expect(rail.taken()).toEqual([priceOf(checkout)]);
  });

  test('simultaneous sessions never pass the budget, nor share a quote', async () => {
    const { sandbox, checkout, mandate, open, send, spend, allowance } = await ready({ max_uses: 9 });
    const twin = succeeded(await send('POST', '', holding(checkout.line_items[0].item.id)));
    const sharing = await Promise.all([checkout, twin].map((one) => spend(one, mandate)));
    expect(sharing.map(resultOf).sort()).toEqual(['completed', 'quote_unavailable']);

    const forTwo = await allowance({ cap_minor: 2 * priceOf(checkout), max_uses: 9 });
    const answers = await Promise.all((await atOnce(5, () => open())).map((one) => spend(one, forTwo)));
    expect(answers.map(resultOf).sort()).toEqual([...Array(3).fill('budget_exhausted'), 'completed', 'completed']);
    expect([rail.taken().length, (await budgetOf(sandbox, forTwo)).status]).toEqual([3, 'spent']);
  });

  test('it cannot be cancelled in mid-payment, and a decline frees it', async () => {
    const { sandbox, checkout, mandate, spend, send } = await ready();
    rail.script('confirmIntent', 'decline');
    expect(await threeAccounts(sandbox, await spend(checkout, mandate))).toEqual(
      told(11, 'payment_declined', 'invalid_mandate', 'payment_failed'),
    );

    const held = pause();
    rail.script('confirmIntent', held);
    const paying = spend(checkout, mandate);
    await held.reached;
    const { body } = await send('POST', `/${checkout.id}/cancel`);
    held.release();
    expect([body.status, body.messages[0].code, resultOf(await paying)]).toEqual([
      'complete_in_progress',
      'state_conflict',
      'completed',
    ]);
  });

  test('a silent rail gives no receipt, and reading the session finishes the payment, however late', async () => {
    const { sandbox, checkout, mandate, spend, read } = await ready();
    rail.script('confirmIntent', 'silent', 'silent', 'silent', 'silent');
    const { status, headers, body } = await spend(checkout, mandate);
    expect([status, body.code, headers.has('retry-after'), body.ap2]).toEqual([
      503,
      'payment_ambiguous',
      true,
      undefined,
    ]);
    expect((await read(checkout)).status).toBe('complete_in_progress');

    clock.advance(LIMITS.sessionHours * 3600 + 1);
    await keepHouse(server.runtime.kernel);
    expect(await receiptsOf(sandbox, await read(checkout))).toMatchObject([
      { status: 'Success' },
      { status: 'Success' },
    ]);
    expect(rail.taken()).toEqual([priceOf(checkout)]);
  });

  test('it outlasts its quote, and is then pruned with its key, or removed with its sandbox', async () => {
    const { sandbox, mandate, open, read, spend, send } = await ready();
    const checkout = await open({}, KEY);
    const { kernel } = server.runtime;
    const where = { sandboxId: sandbox.id };
    const rows = () =>
      Promise.all(
        ['quote', 'checkoutSession', 'idempotencyKey'].map((model) => kernel.store.read[model].count({ where })),
      );
    const after = async (hours) => {
      clock.advance(hours * 3600 + 1);
      await keepHouse(kernel);
      return rows();
    };

    await sandbox.advance(601);
    expect(await after(LIMITS.quoteHours)).toEqual([0, 2, 1]);
    expect(await read(checkout)).toMatchObject({ status: 'canceled', line_items: checkout.line_items });
    expect(await threeAccounts(sandbox, await spend(checkout, mandate))).toEqual(
      told(7, 'quote_expired', 'invalid_mandate', 'item_unavailable'),
    );
    expect(await after(LIMITS.sessionHours - LIMITS.quoteHours)).toEqual([0, 0, 0]);
    expect(resultOf(await send('GET', `/${checkout.id}`))).toBe('not_found');

    expect(resultOf(await spend(await open({}, KEY), mandate))).toBe('completed');
    succeeded(
      await http('DELETE', `${server.url}/api/control/sandboxes/${sandbox.id}`, {
        token: sandbox.ownerKey,
        send: server.send,
      }),
    );
    expect(await rows()).toEqual([0, 0, 0]);
  });
});
