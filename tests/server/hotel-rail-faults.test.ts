import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { CANCEL, LONGER, march, NIGHT_MINOR, newGuest, SHORTER } from '../support/hotels';
import { verifyLedger } from '../support/ledger';
import { pause, scriptedRail } from '../support/rail';
import { databaseSettings, describeProviders, startRuntime } from '../support/runtime';
import { newSandbox, refusalOf, succeeded } from '../support/sandbox';

const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

describeProviders('a stay on a rail that misbehaves', (provider) => {
  const rail = scriptedRail();
  let server, sandbox, guest;

  beforeAll(async () => {
    server = await startRuntime({ rail, env: await databaseSettings(provider) });
  });
  afterAll(() => server.stop());
  beforeEach(async () => {
    rail.forget();
    sandbox = await newSandbox(server);
    guest = await newGuest(sandbox);
  });
  afterEach(async () => {
    expect(server.reported.splice(0)).toEqual([]);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  });

  async function reconcile() {
    for (const { id } of succeeded(await sandbox.control('GET', '/checkouts')).checkouts)
      succeeded(await sandbox.control('POST', `/checkouts/${id}/reconcile`));
  }

  /** The rooms, the rail, the ledger and the bookings must all say that these nights are paid for. */
  async function expectKept(nights) {
    const { bookings } = succeeded(await guest.call('list-bookings', {}));
    const refunds = await sandbox.entries({ type: 'payment.refunded' });
    expect(await guest.takenNights()).toEqual(nights);
    expect(sum(rail.taken()) - sum(rail.returned())).toBe(nights.length * NIGHT_MINOR);
    expect(refunds.map(({ facts }) => facts.refund_minor)).toEqual(rail.returned());
    expect(sum(bookings.map(({ paidMinor, refundedMinor }) => paidMinor - refundedMinor))).toBe(
      nights.length * NIGHT_MINOR,
    );
    expect(bookings.filter(({ status }) => status === 'held' || status === 'changing')).toEqual([]);
  }

  async function booking() {
    const rate = await guest.rate();
    return () => guest.book(rate);
  }
  const altering = (wish) => async () => {
    const stay = await guest.booked();
    const consent = await guest.approved(stay, wish);
    return () => guest.act(stay, wish, consent);
  };

  describe.each([
    ['booking', booking, 'confirmIntent', [], [1, 2]],
    ['a dearer change', altering(LONGER), 'confirmIntent', [1, 2], [1, 2, 3]],
    ['a cheaper change', altering(SHORTER), 'refund', [1, 2], [1]],
    ['cancelling', altering(CANCEL), 'refund', [1, 2], []],
  ])('%s', (_name, prepare, method, before, after) => {
    async function failing(code, ...steps) {
      const send = await prepare();
      rail.script(method, ...steps);
      expect(refusalOf(await send())).toBe(code);
      return send;
    }

    test('is undone by a decline, and can be tried again', async () => {
      const send = await failing('payment_declined', 'decline');
      await expectKept(before);
      expect((await send()).body.replayed).toBe(false);
      await expectKept(after);
    });

    test('holds every night while the rail is silent, and a late retry finishes it once', async () => {
      const send = await failing('payment_ambiguous', 'silent', 'silent');
      expect(await guest.takenNights()).toEqual([...new Set([...before, ...after])]);
      expect((await sandbox.control('POST', '/reset')).status).toBe(409);
      await sandbox.advance(3600);
      expect([(await send()).body.replayed, (await send()).body.replayed]).toEqual([false, true]);
      await expectKept(after);
    });

    test.each(['silent', 'unreachable'])('is settled by reconciling, when the rail was %s', async (fault) => {
      const send = await failing('payment_ambiguous', fault, fault);
      await reconcile();
      // Reconciling takes no money that was not taken, but it does return what is owed.
      const isDone = fault === 'silent' || method === 'refund';
      await expectKept(isDone ? after : before);
      expect((await send()).body.replayed).toBe(isDone);
      await expectKept(after);
    });
  });

  test('a cancellation cannot overtake a change that is at the rail', async () => {
    const stay = await guest.booked();
    const [longer, cancel] = [await guest.approved(stay, LONGER), await guest.approved(stay, CANCEL)];
    const paused = pause();
    rail.script('confirmIntent', paused);
    const changing = guest.act(stay, LONGER, longer);
    await paused.reached;
    expect((await guest.read(stay)).status).toBe('changing');
    expect(refusalOf(await guest.act(stay, CANCEL, cancel))).toBe('consent_mismatch');
    paused.release();
    succeeded(await changing);
    await expectKept([1, 2, 3]);
  });

  describe('a refund of two payments that is declined halfway', () => {
    let stay, consent;
    beforeEach(async () => {
      stay = await guest.booked();
      succeeded(await guest.alter(stay, { action: 'modify', dates: march(1, 5) }));
      consent = await guest.approved(stay, CANCEL);
      rail.script('refund', 'work', 'decline');
      expect(refusalOf(await guest.act(stay, CANCEL, consent))).toBe('payment_declined');
      expect(rail.returned()).toEqual([2 * NIGHT_MINOR]);
      expect(await guest.read(stay)).toMatchObject({ status: 'confirmed', refundedMinor: 2 * NIGHT_MINOR });
    });

    test('stays on the booking through changes that earn less', async () => {
      for (const [to, nightsBack] of [
        [4, 2],
        [3, 2],
        [2, 3],
      ]) {
        const { booking } = succeeded(await guest.alter(stay, { action: 'modify', dates: march(1, to) }));
        expect([booking.refundedMinor, sum(rail.returned())]).toEqual(Array(2).fill(nightsBack * NIGHT_MINOR));
      }
    });

    test('is finished by a retry', async () => {
      succeeded(await guest.act(stay, CANCEL, consent));
      await expectKept([]);
    });

    test.each([
      ['cancellation', CANCEL, []],
      ['cheaper change', SHORTER, [1]],
    ])('counts toward a later %s', async (_name, wish, nights) => {
      await sandbox.advance(120);
      succeeded(await guest.alter(stay, wish));
      await expectKept(nights);
    });
  });
});
