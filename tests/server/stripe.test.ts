import { decodeJwt } from 'jose';
import { afterAll, afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { settleRefunds } from '@/lib/payments/refunds';
import { budgetOf, checkout, getCheckout, readyToBuy } from '../support/flights';
import { CANCEL, NIGHT_MINOR, newGuest, SHORTER } from '../support/hotels';
import { lastEntry, verifyLedger } from '../support/ledger';
import { pause } from '../support/rail';
import { manualClock, startRuntime } from '../support/runtime';
import { atOnce, newSandbox, refusalOf, succeeded, tally } from '../support/sandbox';
import { loadCatalog, newShopper } from '../support/shop';
import { startStripe } from '../support/stripe';

const DAY = 86_400;
const clock = manualClock();
const stripe = await startStripe();
const server = await startRuntime({ clock, env: stripe.env });
afterAll(() => Promise.all([server.stop(), stripe.stop()]));

let sandbox, mandate, token, quote, dearer;
async function prepare(on = server) {
  sandbox = await newSandbox(on);
  ({ mandate, token, quote, dearer } = await readyToBuy(sandbox));
}
beforeEach(() => {
  stripe.reset();
  return prepare();
});
afterEach(async () => {
  expect(server.reported.splice(0)).toEqual([]);
  expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
});

const buy = () => checkout(sandbox, quote, token);
const reconcile = async () =>
  sandbox.control('POST', `/checkouts/${(await sandbox.control('GET', '/checkouts')).body.checkouts[0].id}/reconcile`);

async function leaveAmbiguous(route, step) {
  stripe.script(route, step, step);
  expect((await buy()).body.error).toMatchObject({ code: 'payment_ambiguous', step: 11, retryable: true });
}

async function expectSpent(minor) {
  expect(await budgetOf(sandbox, mandate)).toMatchObject({ spent_minor: minor, reserved_minor: 0 });
  const paid = stripe.intents.filter(({ status }) => status === 'succeeded');
  expect(paid.map(({ amount }) => amount)).toEqual(minor ? [minor] : []);
}

test('a purchase is one captured intent, which the answer, the receipt and the ledger all name', async () => {
  const answer = succeeded(await buy());
  expect(stripe.intents).toMatchObject([
    {
      id: answer.payment_intent.id,
      status: 'succeeded',
      amount: quote.total_minor,
      currency: 'eur',
      metadata: { checkout_id: answer.checkout.id, correlation_id: answer.correlation_id },
    },
  ]);
  expect(answer.settlement).toEqual({ rail: 'stripe-test', outcome: 'captured', charged: true });
  const sale = { payment_intent_id: stripe.intents[0].id, settlement: 'captured', charged: true };
  expect(decodeJwt(answer.receipt_jws)).toMatchObject(sale);
  expect((await lastEntry(sandbox)).facts).toMatchObject(sale);
  expect(await sandbox.get('/health')).toMatchObject({ mode: 'test', rail: 'stripe-test' });
});

test('twenty copies of a checkout make one request of each kind', async () => {
  expect(tally(await atOnce(20, buy))).toEqual({ ok: 20 });
  expect(['create', 'confirm'].map((route) => stripe.keysSentTo(route).length)).toEqual([1, 1]);
});

test.each([
  ['a declined card', { FAREGROUND_STRIPE_PAYMENT_METHOD: 'pm_card_visa_chargeDeclined' }, ['requires_payment_method']],
  ['a card that does not exist', { FAREGROUND_STRIPE_PAYMENT_METHOD: 'pm_unknown' }, []],
  ['a key that Stripe does not know', { STRIPE_SECRET_KEY: 'sk_test_other' }, []],
])('%s is a decline, which frees the mandate', async (_what, env, statuses) => {
  const other = await startRuntime({ env: { ...stripe.env, ...env } });
  onTestFinished(() => other.stop());
  await prepare(other);
  expect(await buy()).toMatchObject({ status: 402, body: { error: { code: 'payment_declined', step: 11 } } });
  expect((await lastEntry(sandbox)).facts).toMatchObject({ reason: 'payment_declined', step: 11 });
  expect(stripe.statuses()).toEqual(statuses);
  await expectSpent(0);
});

test('a restricted key is a setting error that holds nothing, for a payment and for a refund', async () => {
  const misconfigured = (resource) => ({
    code: 'rail_misconfigured',
    retryable: false,
    message: expect.stringContaining(`STRIPE_SECRET_KEY write ${resource}`),
  });
  stripe.script('create', 'forbidden');
  expect((await buy()).body.error).toMatchObject(misconfigured('PaymentIntents'));
  await expectSpent(0);
  succeeded(await buy());

  const guest = await newGuest(sandbox);
  const booking = await guest.booked();
  const consent = await guest.approved(booking, CANCEL);
  stripe.script('refund', 'forbidden');
  expect((await guest.act(booking, CANCEL, consent)).body.error).toMatchObject(misconfigured('Refunds'));
  expect(await guest.read(booking)).toEqual(booking);
  stripe.script('refund', 'throttled with a 400', 'throttled with a 400');
  expect((await guest.act(booking, CANCEL, consent)).body.error.retryable).toBe(true);
  expect((await guest.act(booking, CANCEL, consent)).body.refundMinor).toBe(booking.paidMinor);
});

describe.each(['create', 'confirm'])('the request to %s', (route) => {
  describe.each(['silent', 'cut short', 'unreachable', 'throttled', 'throttled with a 400'])('is %s', (step) => {
    test('once, and the buyer does not notice', async () => {
      stripe.script(route, step);
      succeeded(await buy());
      expect(stripe.statuses()).toEqual(['succeeded']);
    });

    test('twice: the hold stays, and a retry completes under the same key with one intent', async () => {
      await leaveAmbiguous(route, step);
      expect(await sandbox.entries({ type: 'payment.ambiguous' })).toHaveLength(1);
      expect((await getCheckout(sandbox, quote, token)).status).toBe('ambiguous');
      expect(refusalOf(await checkout(sandbox, dearer, token))).toBe('mandate_consumed');

      expect(succeeded(await buy()).payment_intent.id).toBe(stripe.intents[0].id);
      expect(stripe.statuses()).toEqual(['succeeded']);
      expect(stripe.keysSentTo(route)).toEqual(Array(3).fill(expect.stringMatching(/^chk_/)));
      expect(new Set(stripe.keysSentTo(route)).size).toBe(1);
      await expectSpent(quote.total_minor);
    });
  });

  test('loses both answers, and a retry after Stripe has forgotten the key pays once', async () => {
    await leaveAmbiguous(route, 'silent');
    stripe.forgetKeys();
    succeeded(await buy());
    await expectSpent(quote.total_minor);
  });

  test.each(['fails', 'fails late'])(
    '%s with a 500 that Stripe keeps, and the purchase still pays once',
    async (step) => {
      stripe.script(route, step);
      succeeded(await buy());
      await expectSpent(quote.total_minor);
    },
  );

  test('meets a 500 under two keys, then loses an answer, and still has one intent', async () => {
    stripe.script(route, 'fails', 'works', 'fails');
    expect(refusalOf(await buy())).toBe('payment_ambiguous');
    stripe.script(route, 'works', 'works', 'silent');
    succeeded(await buy());
    expect(stripe.statuses()).toEqual(['succeeded']);
  });

  test('is slow, a retry takes over and meets the key in use, and one payment is made', async () => {
    const paused = pause();
    stripe.script(route, paused);
    const first = buy();
    await paused.reached;
    clock.advance(6);
    await buy();
    expect(stripe.keysSentTo(route).length).toBeGreaterThan(1);
    paused.release();
    expect(succeeded(await first).receipt_jws).toBe(succeeded(await buy()).receipt_jws);
    expect(stripe.statuses()).toEqual(['succeeded']);
    await expectSpent(quote.total_minor);
  });
});

describe('reconciling', () => {
  test.each([
    ['create', 'silent', 'cancelled', 'requires_confirmation'],
    ['confirm', 'unreachable', 'cancelled', 'canceled'],
    ['confirm', 'silent', 'completed', 'succeeded'],
  ])('after %s was %s ends the checkout as %s', async (route, step, status, atStripe) => {
    await leaveAmbiguous(route, step);
    expect(succeeded(await reconcile()).status).toBe(status);
    expect(stripe.statuses()).toEqual([atStripe]);
    await expectSpent(status === 'completed' ? quote.total_minor : 0);
  });

  test.each(['unreachable', 'throttled', 'fails'])('keeps the hold while a cancellation %s', async (step) => {
    await leaveAmbiguous('confirm', 'unreachable');
    stripe.script('cancel', step, step);
    expect(refusalOf(await reconcile())).toBe('payment_ambiguous');
    expect((await budgetOf(sandbox, mandate)).reserved_minor).toBe(quote.total_minor);
    expect(succeeded(await reconcile()).status).toBe('cancelled');
  });
});

test('a retry under a mandate revoked meanwhile cancels the intent', async () => {
  await leaveAmbiguous('confirm', 'unreachable');
  await sandbox.control('DELETE', `/mandates/${mandate.id}`);
  expect(refusalOf(await buy())).toBe('mandate_revoked');
  expect(stripe.statuses()).toEqual(['canceled']);
  await expectSpent(0);
});

describe('a refund', () => {
  let guest, booking;
  beforeEach(async () => {
    guest = await newGuest(sandbox);
    booking = await guest.booked();
  });
  const refunded = () => stripe.refunds.map(({ amount }) => amount);

  // One night of two, so that the stand-in would allow a second refund.
  async function shortening() {
    const consent = await guest.approved(booking, SHORTER);
    return () => guest.act(booking, SHORTER, consent);
  }

  test.each([
    ['succeeded', 'cancelled', 1],
    ['failed', 'confirmed', 0],
  ])(
    'that is pending counts only once it has %s, whether or not its agent comes back',
    async (status, state, entries) => {
      const consent = await guest.approved(booking, CANCEL);
      const cancel = () => guest.act(booking, CANCEL, consent);
      const standing = async () => ({
        state: succeeded(await sandbox.control('GET', '/orders')).orders[0].state,
        entries: (await sandbox.entries({ type: 'payment.refunded' })).length,
      });
      stripe.script('refund', 'pending');
      for (const _ of [1, 2])
        expect((await cancel()).body.error).toMatchObject({ code: 'payment_processing', retryable: true });
      expect(await standing()).toEqual({ state: 'changing', entries: 0 });

      stripe.refunds[0].status = status;
      await settleRefunds(server.runtime.kernel, server.runtime.commerce);
      expect(await standing()).toEqual({ state, entries });
      expect(refusalOf(await cancel())).toBe(status === 'failed' ? 'payment_declined' : undefined);
      expect(stripe.refunds).toHaveLength(1);
    },
  );

  test('goes back to the intent that paid, and the ledger names it', async () => {
    succeeded(await guest.alter(booking, CANCEL));
    const [{ id, currency, amount }] = stripe.intents;
    expect([currency, stripe.refunds]).toMatchObject(['gbp', [{ payment_intent: id, amount }]]);
    expect(await sandbox.entries({ type: 'payment.refunded' })).toMatchObject([
      { facts: { refund_id: stripe.refunds[0].id, refund_minor: amount, rail: 'stripe-test' } },
    ]);
  });

  test('that Stripe rejects leaves the booking as it was', async () => {
    stripe.script('refund', 'rejected');
    expect(refusalOf(await guest.alter(booking, CANCEL))).toBe('payment_declined');
    expect([await guest.read(booking), refunded()]).toEqual([booking, []]);
  });

  test.each([
    ['silent', 0],
    ['unreachable', 0],
    ['silent', 2 * DAY],
    ['unreachable', 2 * DAY],
  ])('that is %s twice is paid once by a retry %i seconds later', async (step, seconds) => {
    const shorten = await shortening();
    stripe.script('refund', step, step);
    expect(refusalOf(await shorten())).toBe('payment_ambiguous');
    clock.advance(seconds);
    if (seconds > DAY) stripe.forgetKeys();
    succeeded(await shorten());
    expect(refunded()).toEqual([NIGHT_MINOR]);
  });

  test('that was made behind a 500 is found', async () => {
    stripe.script('refund', 'fails late');
    succeeded(await guest.alter(booking, SHORTER));
    expect(refunded()).toEqual([NIGHT_MINOR]);
  });

  test('that met a 500 is not sent under another key, and reconciling pays it once the key is forgotten', async () => {
    const shorten = await shortening();
    stripe.script('refund', 'fails');
    expect([refusalOf(await shorten()), refusalOf(await shorten())]).toEqual(Array(2).fill('payment_ambiguous'));
    expect(new Set(stripe.keysSentTo('refund')).size).toBe(1);
    clock.advance(2 * DAY);
    stripe.forgetKeys();
    expect(succeeded(await reconcile())).toMatchObject({ refund_pending: false, refunded_minor: NIGHT_MINOR });
    expect(refunded()).toEqual([NIGHT_MINOR]);
  });
});

test.each([
  ['ISK', 11_000, 1_100_000],
  ['UGX', 11_000, 1_100_000],
  ['JPY', 11_000, 11_000],
  ['HUF', 1_100_000, 1_100_000],
  ['MGA', 1_100_000, 11_000],
])('11,000 %s is %i minor units, and %i at Stripe, paid and refunded', async (currency, minor, amount) => {
  await loadCatalog(sandbox, `id,title,price\nmug,Mug,10000 ${currency}`);
  const shopper = await newShopper(sandbox, { currency, cap_minor: minor });
  const order = await shopper.buy(
    { mug: 1 },
    { shipping_address: { line1: '1 Sample St', city: 'Pécs', country: 'HU' } },
  );
  succeeded(await (await shopper.approved('cancel_shop_order', order))());
  expect([order.paid_minor, stripe.intents, stripe.refunds]).toMatchObject([minor, [{ amount }], [{ amount }]]);
});

test("an amount below Stripe's least is named as the cause, and nothing is held", async () => {
  await loadCatalog(sandbox, 'id,title,price\npin,Pin,0.10 EUR');
  const shopper = await newShopper(sandbox);
  const { body } = await shopper.place(succeeded(await shopper.quote({ pin: 1 }, { discount_code: 'FREESHIP' })));
  expect(body.error).toMatchObject({
    code: 'payment_declined',
    message: expect.stringMatching(/0.12 EUR.*amount_too_small/),
  });
  expect(succeeded(await sandbox.control('GET', '/orders')).orders).toEqual([]);
});
