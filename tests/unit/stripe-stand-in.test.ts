import { afterAll, beforeEach, expect, test } from 'vitest';
import { pause } from '../support/rail';
import { startStripe } from '../support/stripe';

// The rail's tests prove only as much as the stand-in is strict.

const stripe = await startStripe();
afterAll(() => stripe.stop());
beforeEach(() => stripe.reset());

async function create(amount = 100) {
  const response = await fetch(`${stripe.url}/v1/payment_intents`, {
    method: 'POST',
    headers: { authorization: `Bearer ${stripe.env.STRIPE_SECRET_KEY}`, 'idempotency-key': 'one' },
    body: new URLSearchParams({ amount, currency: 'eur', payment_method: 'pm_card_visa' }),
  });
  return { status: response.status, replayed: response.headers.has('idempotent-replayed'), ...(await response.json()) };
}

test.each([
  ['works', 200],
  ['fails', 500],
])('a request that %s is replayed until its key is forgotten', async (step, status) => {
  stripe.script('create', step);
  const first = await create();
  expect(await create()).toEqual({ ...first, replayed: true });
  expect(stripe.intents).toHaveLength(status === 200 ? 1 : 0);
  stripe.forgetKeys();
  expect(await create()).toMatchObject({ replayed: false, id: expect.any(String) });
  expect(stripe.intents).toHaveLength(status === 200 ? 2 : 1);
});

test('a validation failure is not kept, and a kept key refuses other parameters', async () => {
  expect((await create(1)).error.code).toBe('amount_too_small');
  expect((await create(100)).replayed).toBe(false);
  expect(await create(200)).toMatchObject({ status: 400, error: { type: 'idempotency_error' } });
});

test('a key in use is a conflict, which is not kept', async () => {
  const paused = pause();
  stripe.script('create', paused);
  const first = create();
  await paused.reached;
  expect(await create()).toMatchObject({ status: 409, error: { code: 'idempotency_key_in_use' } });
  paused.release();
  const { id } = await first;
  expect(await create()).toMatchObject({ id, replayed: true });
});
