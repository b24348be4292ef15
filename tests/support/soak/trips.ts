import { expect } from 'vitest';
import { budgetOf, checkout, quotes } from '../flights';
import { verifyLedger } from '../ledger';
import { newSandbox, refusalOf, succeeded } from '../sandbox';
import { fareOf, traveller } from '../trips';

const CHALLENGE = { fault: 'rail_challenge' };
const PROCESSING = { fault: 'rail_processing', seconds: 30 };
/** The faults, what the person tells the bank, and whether it is then paid. */
const PAYMENTS = [
  [[CHALLENGE], 'approve', true],
  [[PROCESSING], undefined, true],
  [[CHALLENGE], 'deny', false],
  [[CHALLENGE, PROCESSING], 'approve', true],
  [[{ ...PROCESSING, outcome: 'fail' }], undefined, false],
  [[CHALLENGE], 'silence', false],
];
const UPSETS = [[], [{ fault: 'flight_cancelled' }], [{ fault: 'schedule_change' }]];
const DAY = { departure_date: '2027-09-01' };
const LIFETIME = 300 * 86_400;

/**
 * One agent whose payments wait, whose quotes carry fees and whose flights are upset. Faults and the clock belong to a whole
 * sandbox, so it has its own. Its model is what it was told that each order cost and gave back.
 */
export async function newTripWorker(server, random) {
  const sandbox = await newSandbox(server, { seed: 1 });
  const mandate = await sandbox.mandate({ cap_minor: 1_000_000_000, max_uses: 100_000, expires_in: LIFETIME });
  const agent = traveller(sandbox, mandate.token);
  const [orders, unpaid] = [new Map(), []];
  const arm = async (faults) => succeeded(await sandbox.control('PUT', '/faults', { faults }));
  // After a lost answer the decision has already been made.
  const decide = async (id, decision) =>
    expect([200, 409]).toContain((await sandbox.control('POST', `/consents/${id}`, { decision })).status);
  const freeSeats = async () =>
    Object.fromEntries((await agent.list(DAY)).map(({ id, seats_left }) => [id, seats_left]));
  const allSeats = await freeSeats();
  let turn = 0;

  async function pay(quote, [faults, decision, isPaid]) {
    await arm(faults);
    let [hasWaited, answer] = [false, await checkout(sandbox, quote, mandate.token)];
    for (; answer.body.error?.retryable; answer = await checkout(sandbox, quote, mandate.token)) {
      const { approval_url: url, retry_after } = answer.body.error;
      if (url && decision !== 'silence') await decide(url.split('/').at(-1), decision);
      else await sandbox.advance(url ? 120 : retry_after);
      hasWaited = true;
    }
    // A server that dies as a fault fires takes the fault with it, and the payment then goes straight through.
    if (hasWaited) expect(refusalOf(answer)).toBe(isPaid ? undefined : 'payment_declined');
    if (refusalOf(answer)) unpaid.push(quote.id);
    else
      orders.set(answer.body.order.id, {
        paid_minor: quote.total_minor,
        refunded_minor: 0,
        state: 'confirmed',
        flight: quote.flights?.[0].id,
      });
    return answer.body.order;
  }

  async function cancel({ id: order_id }, upset) {
    await arm(upset);
    const { consent_id, token, refund_minor } = await agent.must('request_order_consent', {
      action: 'cancel_order',
      order_id,
    });
    await decide(consent_id, 'approve');
    expect((await agent.must('cancel_order', { order_id, consent_token: token })).refund_minor).toBe(refund_minor);
    expect(refund_minor).toBe(upset.length > 0 ? orders.get(order_id).paid_minor : 0);
    Object.assign(orders.get(order_id), { state: 'cancelled', refunded_minor: refund_minor });
    succeeded(await sandbox.control('DELETE', '/faults/lasting'));
  }

  return {
    orders,
    async step() {
      const payment = PAYMENTS[turn++ % PAYMENTS.length];
      if (random.between(0, 1) < 0.5) {
        const order = await pay(random.pick(await quotes(sandbox, mandate.token)), payment);
        return order && cancel(order, random.pick(UPSETS));
      }
      const flight = random.pick((await agent.list(DAY)).filter(({ seats_left }) => seats_left > 0));
      await arm([{ fault: 'hidden_fee', percent: 10, times: 1000 }]);
      const quote = await agent.quote([flight]);
      expect(quote.total_minor).toBe((fareOf(flight, 'basic').total_minor * 11) / 10);
      await pay(quote, payment);
    },

    /** Run it while no call is under way. */
    async check() {
      const told = [...orders.values()];
      const spent_minor = told.reduce((sum, { paid_minor }) => sum + paid_minor, 0);
      expect(await budgetOf(sandbox, mandate)).toMatchObject({ spent_minor, uses: orders.size, reserved_minor: 0 });
      for (const [id, { flight: _, ...order }] of orders)
        expect(succeeded(await sandbox.control('GET', `/orders/${id}`))).toMatchObject(order);

      const sold = (id) => told.filter(({ flight }) => flight === id).length;
      expect(await freeSeats()).toEqual(
        Object.fromEntries(Object.entries(allSeats).map(([id, seats]) => [id, seats - sold(id)])),
      );
      const entries = await sandbox.entries();
      const factsOf = (wanted) => entries.filter(({ type }) => type === wanted).map(({ facts }) => facts);
      expect(factsOf('checkout.completed').map(({ checkout_id }) => checkout_id)).toEqual([...orders.keys()]);
      expect(factsOf('payment.released').map(({ quote_id }) => quote_id)).toEqual(unpaid);
      expect(factsOf('payment.refunded').map(({ refund_minor }) => refund_minor)).toEqual(
        told.map((one) => one.refunded_minor).filter(Boolean),
      );
      expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
    },
  };
}
