import { afterAll, expect, onTestFinished, test } from 'vitest';
import { fareground, testFolder } from '../support/cli';
import { checkout, readyToBuy } from '../support/flights';
import { verifyLedger } from '../support/ledger';
import { pause } from '../support/rail';
import { newSandbox, refusalOf, sandboxAt, succeeded } from '../support/sandbox';
import { startServer } from '../support/server';
import { startStripe } from '../support/stripe';

const stripe = await startStripe();
afterAll(() => stripe.stop());

test('after kill -9 at either request to Stripe, the hold stays, and a retry completes with one intent', async () => {
  const options = { dataDir: testFolder(), env: stripe.env };
  const first = await startServer(options);
  onTestFinished(() => first.stop('SIGKILL'));

  const buyers = [];
  for (const route of ['confirm', 'create']) {
    const before = await newSandbox(first);
    const ready = await readyToBuy(before);
    const paused = pause();
    stripe.script(route, paused);
    const cutOff = checkout(before, ready.quote, ready.token).catch(() => 'no answer');
    await paused.reached;
    buyers.push({ ...ready, before, paused, cutOff });
  }
  await first.stop('SIGKILL');
  expect(stripe.statuses()).toEqual(['succeeded', 'requires_confirmation']);

  const second = await startServer(options);
  onTestFinished(() => second.stop('SIGKILL'));
  for (const [index, { before, paused, cutOff, token, quote, dearer }] of buyers.entries()) {
    paused.release();
    expect(await cutOff).toBe('no answer');
    const after = sandboxAt(`${second.url}/s/${before.id}`, before.ownerKey);
    expect(refusalOf(await checkout(after, dearer, token))).toBe('mandate_consumed');

    const { payment_intent, receipt_jws } = succeeded(await checkout(after, quote, token));
    expect(payment_intent.id).toBe(stripe.intents[index].id);
    const types = (await after.entries()).map(({ type }) => type).filter((type) => /^(payment|checkout)/.test(type));
    expect(types.toSorted()).toEqual(['checkout.completed', 'payment.ambiguous', 'payment_intent.created']);
    expect(await verifyLedger(after, { receipt: receipt_jws })).toMatchObject({ ok: true });
  }
  expect(stripe.statuses()).toEqual(['succeeded', 'succeeded']);
});

test.each([
  ['sk_live_made_up', 'is a live key'],
  ['rk_live_made_up', 'is a live key'],
  ['pk_test_made_up', 'is not a secret test key'],
  ['', 'is not set'],
])('the key "%s" stops start-up in one line that does not repeat it', async (key, cause) => {
  const run = await fareground(['serve', '--port', '0'], { env: { ...stripe.env, STRIPE_SECRET_KEY: key } });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringMatching(`^fareground: STRIPE_SECRET_KEY ${cause}.*\n$`) });
  expect(run.stdout + run.stderr).not.toContain('made_up');
});
