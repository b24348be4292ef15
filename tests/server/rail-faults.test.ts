import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { keepHouse } from '@/lib/runtime/housekeeping';
import { budgetOf, checkout, getCheckout, readyToBuy } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { pause, scriptedRail } from '../support/rail';
import { actionPart, sendPart } from '../support/rpc';
import { databaseSettings, describeProviders, manualClock, startRuntime } from '../support/runtime';
import { atOnce, newSandbox, succeeded, tally } from '../support/sandbox';

describeProviders('a rail that misbehaves', (provider) => {
  const rail = scriptedRail();
  const clock = manualClock();
  let server, sandbox, mandate, token, quote, dearer;

  beforeAll(async () => {
    server = await startRuntime({ rail, clock, env: await databaseSettings(provider) });
  });
  afterAll(() => server.stop());
  beforeEach(async () => {
    rail.forget();
    sandbox = await newSandbox(server);
    ({ mandate, token, quote, dearer } = await readyToBuy(sandbox));
  });
  afterEach(async () => {
    expect(server.reported).toEqual([]);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  });

  const buy = () => checkout(sandbox, quote, token);
  const revoke = () => sandbox.control('DELETE', `/mandates/${mandate.id}`);
  async function reconcile() {
    const [{ id }] = succeeded(await sandbox.control('GET', '/checkouts')).checkouts;
    return sandbox.control('POST', `/checkouts/${id}/reconcile`);
  }

  /** The rail, the mandate, the ledger and the buyer must tell one story. */
  async function expectSettled(status) {
    const paid = status === 'completed' ? [quote.total_minor] : [];
    expect(rail.taken()).toEqual(paid);
    expect(await budgetOf(sandbox, mandate)).toMatchObject({
      spent_minor: paid[0] ?? 0,
      uses: paid.length,
      reserved_minor: 0,
    });
    expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(paid.length);
    expect((await getCheckout(sandbox, quote, token)).status).toBe(status);
  }

  async function leaveAmbiguous(method, fault) {
    rail.script(method, fault, fault);
    const answer = await buy();
    expect(answer).toMatchObject({
      status: 503,
      body: { error: { code: 'payment_ambiguous', step: 11, retryable: true } },
    });
    return answer;
  }

  async function buyUntil(method) {
    const paused = pause();
    rail.script(method, paused);
    const answer = buy();
    await paused.reached;
    return () => {
      paused.release();
      return answer;
    };
  }

  test('a decline frees the quote and the mandate, and a retry is judged afresh', async () => {
    rail.script('confirmIntent', 'decline');
    expect(await buy()).toMatchObject({ status: 402, body: { error: { code: 'payment_declined', step: 11 } } });
    await expectSettled('declined');
    expect((await buy()).body).toMatchObject({ replayed: false, settlement: { outcome: 'captured', charged: true } });
    await expectSettled('completed');
  });

  test('one lost answer from each call is not noticed', async () => {
    rail.script('createIntent', 'silent');
    rail.script('confirmIntent', 'silent');
    expect((await buy()).status).toBe(200);
    await expectSettled('completed');
  });

  // Only a confirmation that arrived has taken the money.
  const SILENCES = [
    ['createIntent', 'unreachable', 'cancelled'],
    ['createIntent', 'silent', 'cancelled'],
    ['confirmIntent', 'unreachable', 'cancelled'],
    ['confirmIntent', 'silent', 'completed'],
  ];

  test.each(SILENCES)('when %s is %s twice, the hold stays, and late retries pay once', async (method, fault) => {
    const refused = await leaveAmbiguous(method, fault);
    expect(refused.headers.has('retry-after')).toBe(true);
    expect(refused.text).not.toContain('rail-internal');
    expect(await sandbox.entries({ type: 'payment.ambiguous' })).toHaveLength(1);
    expect((await budgetOf(sandbox, mandate)).reserved_minor).toBe(quote.total_minor);
    expect((await getCheckout(sandbox, quote, token)).status).toBe('ambiguous');
    expect((await checkout(sandbox, dearer, token)).body.error.code).toBe('mandate_consumed');
    expect((await checkout(sandbox, quote, (await sandbox.mandate()).token)).body.error.code).toBe('quote_unavailable');

    await sandbox.advance(7200);
    expect(tally(await atOnce(5, buy))).toEqual({ ok: 5 });
    await expectSettled('completed');
  });

  test.each(SILENCES)('when %s is %s twice, reconciling ends it as %s', async (method, fault, status) => {
    await leaveAmbiguous(method, fault);
    expect((await reconcile()).body.status).toBe(status);
    expect((await reconcile()).body.status).toBe(status);
    await expectSettled(status);
  });

  test.each(SILENCES)(
    'when %s is %s twice and the owner revokes, a retry ends it as %s',
    async (method, fault, status) => {
      await leaveAmbiguous(method, fault);
      await revoke();
      expect(tally([await buy()])).toEqual(status === 'completed' ? { ok: 1 } : { mandate_revoked: 1 });
      await expectSettled(status);
    },
  );

  test('while the rail is silent, nothing lets go of the hold', async () => {
    await leaveAmbiguous('confirmIntent', 'silent');
    rail.script('cancelIntent', 'unreachable', 'unreachable');
    expect((await reconcile()).body.error.code).toBe('payment_ambiguous');
    expect((await sandbox.control('POST', '/reset')).status).toBe(409);
    expect((await sandbox.control('DELETE', `/sandboxes/${sandbox.id}`)).status).toBe(409);
    expect((await budgetOf(sandbox, mandate)).reserved_minor).toBe(quote.total_minor);
  });

  test('an A2A task fails on an ambiguous payment, and the same message then resumes it', async () => {
    rail.script('confirmIntent', 'silent', 'silent');
    const send = () =>
      sendPart(sandbox, actionPart('create_checkout', { quote_id: quote.id }), { token, messageId: 'm' });
    expect((await send()).status.state).toBe('failed');
    expect((await send()).status.state).toBe('completed');
    await expectSettled('completed');
  });

  test('revoking while the intent is being opened stops the payment', async () => {
    const finish = await buyUntil('createIntent');
    expect((await getCheckout(sandbox, quote, token)).status).toBe('pending');
    await revoke();
    expect((await finish()).body.error).toMatchObject({ code: 'mandate_revoked', step: 10 });
    await expectSettled('cancelled');
  });

  test('revoking during confirmation is too late, and the buyer gets its receipt', async () => {
    const finish = await buyUntil('confirmIntent');
    await revoke();
    expect((await finish()).status).toBe(200);
    await expectSettled('completed');
  });

  test.each(['createIntent', 'confirmIntent'])('reconciling during %s bars the payment', async (method) => {
    const finish = await buyUntil(method);
    expect((await reconcile()).body.status).toBe('cancelled');
    expect((await finish()).body.error.code).toBe('payment_declined');
    await expectSettled('cancelled');
  });

  test.each(['createIntent', 'confirmIntent'])(
    'a payer stuck in %s is flagged, is taken over, and wakes to the same receipt',
    async (method) => {
      const finish = await buyUntil(method);
      clock.advance(60);
      await keepHouse(server.runtime.kernel);
      expect((await getCheckout(sandbox, quote, token)).status).toBe('ambiguous');
      const answer = succeeded(await buy());
      expect((await finish()).body).toEqual({ ...answer, replayed: true });
      await expectSettled('completed');
    },
  );
});
