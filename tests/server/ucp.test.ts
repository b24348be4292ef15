import { compactVerify } from 'jose';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { checkoutJwtOf, closePair } from '@/lib/audit/ap2';
import { Signer } from '@/lib/audit/signer';
import { LIMITS } from '@/lib/base/limits';
import { decide, pendingConsents } from '../support/consent';
import { quotes } from '../support/flights';
import { frontDesk } from '../support/hotels';
import { exportLines, lastEntry, verifyLedger } from '../support/ledger';
import { startRuntime } from '../support/runtime';
import { atOnce, http, newSandbox, succeeded } from '../support/sandbox';
import { startSite } from '../support/signers';
import { BUYER, consentOf, holding, newShopper, resultOf, sellerKeys } from '../support/ucp';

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
  const [OLD_NAME, NEW_NAME] = ['dev.ucp.shopping.ap2_mandate', 'dev.ucp.common.payment.ap2_mandate'];
  const { [OLD_NAME]: old, [NEW_NAME]: renamed, ...plain } = ucp.capabilities;
  const profiles = {
    '/ap2': { ucp: { ...ucp, capabilities: { ...plain, [NEW_NAME]: renamed } } },
    '/former': { ucp: { ...ucp, capabilities: { ...plain, [OLD_NAME]: old } } },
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

  expect(await open({}, from('/former'))).toHaveProperty('ap2');
  expect(await open({}, from('/ap2'))).toHaveProperty('ap2');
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
