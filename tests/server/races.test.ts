import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CHECK_IN, checkinDesk, moveTo, newDesk } from '../support/checkin';
import { pendingConsents } from '../support/consent';
import { acceptedDeal, dealAt } from '../support/deals';
import { budgetOf, checkout, quotes, readyToBuy } from '../support/flights';
import { CANCEL, frontDesk, LONGER, NIGHT_MINOR, newGuest, SHORTER } from '../support/hotels';
import { verifyLedger } from '../support/ledger';
import { databaseSettings, describeProviders } from '../support/runtime';
import { atOnce, newSandbox, sandboxAt, tally } from '../support/sandbox';
import { scratchFolder, startServer } from '../support/server';

// Two processes share each database, so that no lock in one process's memory can make these pass.
describeProviders('simultaneous calls through two servers', (provider) => {
  const dataDir = scratchFolder();
  let servers = [];

  beforeAll(async () => {
    const env = await databaseSettings(provider);
    servers = await atOnce(2, () => startServer({ env, dataDir }));
  });
  afterAll(async () => {
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(dataDir, { recursive: true });
  });

  async function arena() {
    const sandbox = await newSandbox(servers[0]);
    const doors = servers.map(({ url }) => sandboxAt(`${url}/s/${sandbox.id}`, sandbox.ownerKey));
    return { sandbox, race: (run, count = 50) => atOnce(count, (index) => run(doors[index % 2], index)) };
  }

  async function expectPaid(sandbox, count) {
    expect(await sandbox.entries({ type: 'payment_intent.created' })).toHaveLength(count);
    expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(count);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  }

  test('50 checkouts of different quotes under one single-use mandate pay once', async () => {
    const { sandbox, race } = await arena();
    const mandate = await sandbox.mandate();
    const offered = (await atOnce(25, () => quotes(sandbox, mandate.token))).flat();
    const answers = await race((door, index) => checkout(door, offered[index], mandate.token));

    expect(tally(answers)).toEqual({ ok: 1, mandate_consumed: 49 });
    const { total_minor } = answers.find(({ status }) => status === 200).body.checkout;
    expect(await budgetOf(sandbox, mandate)).toMatchObject({ uses: 1, spent_minor: total_minor, reserved_minor: 0 });
    await expectPaid(sandbox, 1);
  });

  test('50 checkouts that retry one checkout pay once, and all get that receipt', async () => {
    const { sandbox, race } = await arena();
    const { mandate, token, quote } = await readyToBuy(sandbox);
    const answers = await race((door) => checkout(door, quote, token));

    expect(tally(answers)).toEqual({ ok: 50 });
    expect(new Set(answers.map(({ body }) => body.receipt_jws)).size).toBe(1);
    expect(answers.filter(({ body }) => !body.replayed)).toHaveLength(1);
    expect(await budgetOf(sandbox, mandate)).toMatchObject({ uses: 1, spent_minor: quote.total_minor });
    await expectPaid(sandbox, 1);
  });

  test('50 checkouts under one budget buy exactly what fits', async () => {
    const { sandbox, race } = await arena();
    const { token } = await sandbox.token();
    const offered = await race(async (door) => (await quotes(door, token))[0]);
    const price = offered[0].total_minor;
    const mandate = await sandbox.mandate({ cap_minor: 8 * price - 1, max_uses: 50 });

    expect(tally(await race((door, index) => checkout(door, offered[index], mandate.token)))).toEqual({
      ok: 7,
      budget_exhausted: 43,
    });
    expect(await budgetOf(sandbox, mandate)).toMatchObject({ uses: 7, spent_minor: 7 * price, reserved_minor: 0 });
    await expectPaid(sandbox, 7);
  });

  test('50 checkouts of one quote under different mandates sell it once', async () => {
    const { sandbox, race } = await arena();
    const [quote] = await quotes(sandbox);
    const mandates = await race((door) => door.mandate());

    expect(tally(await race((door, index) => checkout(door, quote, mandates[index].token)))).toEqual({
      ok: 1,
      quote_unavailable: 49,
    });
    await expectPaid(sandbox, 1);
  });

  test('20 bookings of the last room sell it once and charge once', async () => {
    const { sandbox, race } = await arena();
    const { mandate, token, rate, takenNights } = await newGuest(sandbox, { max_uses: 20 });
    const rates = await atOnce(20, () => rate());
    const answers = await race((door, index) => frontDesk(door, token).book(rates[index]), 20);

    expect(tally(answers)).toEqual({ ok: 1, unit_unavailable: 19 });
    expect(await budgetOf(sandbox, mandate)).toMatchObject({
      uses: 1,
      spent_minor: 2 * NIGHT_MINOR,
      reserved_minor: 0,
    });
    expect(await takenNights()).toEqual([1, 2]);
    await expectPaid(sandbox, 1);
  });

  test.each([
    ['cheaper', SHORTER, [1]],
    ['dearer', LONGER, [1, 2, 3]],
  ])('a cancellation racing a %s change, each retried, lets one happen once', async (_name, change, nights) => {
    const { sandbox, race } = await arena();
    const guest = await newGuest(sandbox);
    const booking = await guest.booked();
    const wishes = [change, CANCEL];
    const consents = await Promise.all(wishes.map((wish) => guest.approved(booking, wish)));
    const answers = await race((door, index) => {
      const side = Math.floor(index / 2) % 2;
      return frontDesk(door, guest.token).act(booking, wishes[side], consents[side]);
    }, 12);

    expect(tally(answers)).toEqual({ ok: 6, consent_mismatch: 6 });
    expect(answers.filter(({ body }) => body.replayed === false)).toHaveLength(1);
    const { status, version, paidMinor, refundedMinor } = await guest.read(booking);
    const kept = status === 'cancelled' ? [] : nights;
    const refunds = await sandbox.entries({ type: 'payment.refunded' });
    expect([version, paidMinor - refundedMinor]).toEqual([2, kept.length * NIGHT_MINOR]);
    expect(refunds.map(({ facts }) => facts.refund_minor)).toEqual(refundedMinor ? [refundedMinor] : []);
    expect(await guest.takenNights()).toEqual(kept);
  });

  test('50 uses of one consent token change the booking once', async () => {
    const { sandbox, race } = await arena();
    const desk = await newDesk(sandbox);
    const consent = await desk.approved(CHECK_IN);
    const answers = await race((door) => checkinDesk(door, desk.token).act(CHECK_IN, consent));

    expect(tally(answers)).toEqual({ ok: 50 });
    expect(answers.filter(({ body }) => !body.already_checked_in)).toHaveLength(1);
    expect(await sandbox.entries({ type: 'checkin.completed' })).toHaveLength(1);
  });

  test('identical requests for consent open one, which takes one decision', async () => {
    const { sandbox, race } = await arena();
    const { token } = await sandbox.token();
    const [{ consent_id }] = await race((door) => checkinDesk(door, token).ask(moveTo('12A')), 10);
    expect(await pendingConsents(sandbox)).toHaveLength(1);

    const decide = (door, index) =>
      door.control('POST', `/consents/${consent_id}`, { decision: index % 2 ? 'deny' : 'approve' });
    expect(tally(await race(decide, 10))).toEqual({ ok: 1, state_conflict: 9 });
  });

  test('different deliveries store one, and verifying it records one result', async () => {
    const { sandbox, race } = await arena();
    const deal = await acceptedDeal(sandbox);
    const answers = await race((door, index) => dealAt(door, deal).deliver({ items: [`item ${index}`] }), 20);

    expect(tally(answers)).toEqual({ ok: 1, DELIVERY_REJECTED: 19 });
    const winner = answers.findIndex(({ status }) => status === 200);
    expect((await deal.read()).body.delivery.items).toEqual([`item ${winner}`]);
    const results = await race((door) => dealAt(door, deal).verify(), 6);
    expect(new Set(results.map(({ body }) => body.signature.sig)).size).toBe(1);
    expect(await sandbox.entries({ type: 'deal.verified' })).toHaveLength(1);
  });
});
