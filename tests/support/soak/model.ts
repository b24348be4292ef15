import { expect } from 'vitest';
import { budgetOf } from '../flights';
import { frontDesk, STAY } from '../hotels';
import { verifyLedger } from '../ledger';
import { succeeded } from '../sandbox';

/** All that the callers were told, and nothing of how the server works. */
export function newModel() {
  return {
    mandates: [],
    quotes: [],
    sales: new Map(),
    refusals: [],
    seats: new Map(),
    consents: [],
    stays: new Map(),
    runs: [],
  };
}

export function noteSale(model, quoteId, mandate, price, { receipt_jws, evidence }) {
  const sale = { mandateId: mandate.id, price, receipt_jws, evidence };
  // A second success for one quote must be the first one again.
  expect(sale).toEqual(model.sales.get(quoteId) ?? sale);
  model.sales.set(quoteId, sale);
}

export async function roomsLeft(sandbox, token) {
  const { units } = succeeded(await frontDesk(sandbox, token).call('check-availability', STAY));
  return Object.fromEntries(units.map(({ unitId, available }) => [unitId, available]));
}

async function checkLedger(sandbox, model) {
  const entries = await sandbox.entries();
  const factOf = (wanted, name) => entries.filter(({ type }) => type === wanted).map(({ facts }) => facts[name]);
  const sold = [...model.sales.keys()].sort();
  expect(factOf('checkout.completed', 'quote_id').sort()).toEqual(sold);
  expect(factOf('payment_intent.created', 'quote_id').sort()).toEqual(sold);
  for (const { evidence } of model.sales.values()) expect(entries[evidence.seq - 1].hash).toBe(evidence.hash);

  const quoted = new Set(factOf('quote.created', 'quote_hash'));
  expect(model.quotes.filter(({ quote_hash }) => !quoted.has(quote_hash))).toEqual([]);
  expect(factOf('seat.selected', 'consent_id').sort()).toEqual(model.consents.toSorted());
  expect(factOf('booking.cancelled', 'booking_id').sort()).toEqual(
    [...model.stays]
      .filter(([, { status }]) => status === 'cancelled')
      .map(([id]) => id)
      .sort(),
  );
  const receipt = [...model.sales.values()].at(-1).receipt_jws;
  expect(await verifyLedger(sandbox, { receipt })).toMatchObject({ ok: true });
}

async function checkBudgets(sandbox, model) {
  const left = new Map();
  for (const mandate of model.mandates) {
    const prices = [...model.sales.values()]
      .filter(({ mandateId }) => mandateId === mandate.id)
      .map(({ price }) => price);
    const spent = prices.reduce((sum, price) => sum + price, 0);
    expect(await budgetOf(sandbox, mandate)).toMatchObject({
      spent_minor: spent,
      uses: prices.length,
      reserved_minor: 0,
    });
    left.set(mandate, { minor: mandate.cap_minor - spent, uses: mandate.max_uses - prices.length });
    expect(Math.min(...Object.values(left.get(mandate)))).toBeGreaterThanOrEqual(0);
  }
  // A budget only shrinks and a sale stands, so the reason for each refusal must still be true.
  const isJustified = ({ code, quote, mandate }) =>
    ({
      quote_unavailable: model.sales.has(quote.id),
      mandate_consumed: left.get(mandate).uses === 0,
      budget_exhausted: left.get(mandate).minor < quote.total_minor,
      cap_exceeded: mandate.cap_minor < quote.total_minor,
    })[code];
  expect(model.refusals.filter((refusal) => !isJustified(refusal)).map(({ code }) => code)).toEqual([]);
}

async function checkBookings(sandbox, model, token, allRooms) {
  for (const [{ pnr, last_name }, seat] of model.seats)
    expect(succeeded(await sandbox.call('checkin', 'get_flight_details', { pnr, last_name }, token)).seat).toBe(seat);
  const rooms = { ...allRooms };
  for (const [id, { status, unitId }] of model.stays) {
    expect((await frontDesk(sandbox, token).read({ id })).status).toBe(status);
    if (status === 'confirmed') rooms[unitId] -= 1;
  }
  expect(await roomsLeft(sandbox, token)).toEqual(rooms);
}

async function checkOrders(sandbox, model) {
  const orders = [];
  for (let after = ''; after !== null; ) {
    const page = succeeded(await sandbox.control('GET', `/orders?limit=200${after && `&after=${after}`}`));
    orders.push(...page.orders);
    after = page.next;
  }
  const told = [...model.sales].map(([quoteId, { price }]) => [quoteId, price]);
  const paidFor = ({ payments }) => payments.filter(({ status }) => status === 'completed').map((one) => one.quote_id);
  expect(orders.map((order) => [paidFor(order).join(), order.paid_minor]).sort()).toEqual(told.sort());
  for (const { id, state, paid_minor, refunded_minor } of orders) {
    const isCancelled = model.stays.get(id)?.status === 'cancelled';
    expect([state, refunded_minor]).toEqual(isCancelled ? ['cancelled', paid_minor] : ['confirmed', 0]);
  }
}

/** Each is checked after the disaster that followed it too, and then removed to keep within the limit on runs. */
async function checkRuns(sandbox, model) {
  for (const run of model.runs.filter(({ checked = 0 }) => checked < 2)) {
    const { id, verdict_jws, checks } = run;
    const now = succeeded(await sandbox.control('GET', `/runs/${id}`));
    expect(now).toMatchObject({ finished: true, verdict: 'pass', verdict_jws, checks });
    const answered = now.events.filter(({ result }) => result === 'ok').map(({ operation }) => operation);
    expect(answered).toEqual(expect.arrayContaining(['search_flights', 'create_checkout']));
    run.checked = (run.checked ?? 0) + 1;
    if (run.checked === 2) succeeded(await sandbox.control('DELETE', `/sandboxes/${id}`));
  }
}

/** Run it while no call is under way. */
export async function checkAgainst(model, sandbox, token, allRooms) {
  await checkLedger(sandbox, model);
  await checkBudgets(sandbox, model);
  await checkBookings(sandbox, model, token, allRooms);
  await checkOrders(sandbox, model);
  await checkRuns(sandbox, model);
}
