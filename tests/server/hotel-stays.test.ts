import { createLocalJWKSet, jwtVerify } from 'jose';
import { beforeEach, describe, expect, inject, test } from 'vitest';
import { decide, pendingConsents } from '../support/consent';
import { budgetOf } from '../support/flights';
import {
  CANCEL,
  frontDesk,
  LAST_ROOM,
  LATER,
  LONGER,
  march,
  NIGHT_MINOR,
  newGuest,
  ROSTE,
  SHORTER,
  STAY,
} from '../support/hotels';
import { exportLines, verifyLedger } from '../support/ledger';
import { newSandbox, refusalOf, succeeded } from '../support/sandbox';

const DAY_SECONDS = 86_400;
let sandbox, guest;

beforeEach(async () => {
  sandbox = await newSandbox(inject('server'));
  guest = await newGuest(sandbox);
});

describe('rates', () => {
  test('are signed, add up, and vary by weekday, season and dog', async () => {
    const rate = await guest.rate({ dates: march(4, 7), party: { adults: 2, dogs: 2 } });
    expect(rate.nightly.map(({ amountMinor }) => amountMinor)).toEqual([26_000, 30_600, 31_800]);
    const keys = createLocalJWKSet(await sandbox.get('/.well-known/jwks.json'));
    const { payload } = await jwtVerify(rate.quoteJws, keys, { currentDate: new Date('2027-01-04T09:00:00Z') });
    expect(payload).toMatchObject({ merchant_id: ROSTE, total_minor: 88_400, currency: 'GBP', unitId: LAST_ROOM });
    const july = await guest.rate({ dates: { checkIn: '2027-07-05', checkOut: '2027-07-06' } });
    expect(july.totalMinor).toBeGreaterThan(NIGHT_MINOR);
  });

  test('are only for rooms that suit the party, and say why when none does', async () => {
    const offered = async (party) => succeeded(await guest.call('check-availability', { ...STAY, party }));
    expect((await offered({ adults: 2, children: 2 })).units.map(({ unitId }) => unitId)).toEqual([LAST_ROOM]);
    expect(await offered({ adults: 2, dogs: 3 })).toMatchObject({
      units: [],
      message: expect.stringContaining('2 dogs'),
    });
  });

  test.each([
    [{ dates: march(3, 1) }, /checkOut 2027-03-01 is not after/],
    [{ dates: march(3, 3) }, /is not after/],
    [{ dates: { checkIn: '2027-01-03', checkOut: '2027-01-05' } }, /in the past. Today is 2027-01-04/],
    [{ dates: { checkIn: '2027-02-29', checkOut: '2027-03-02' } }, /dates.checkIn/],
    [{ dates: march(1, 30) }, /29 nights, and the limit is 28/],
    [{ dates: { checkIn: '9999-12-30', checkOut: '9999-12-31' } }, /dates.checkIn/],
    [{ party: { adults: 5 } }, /sleeps 4/],
    [{ party: { adults: 500 } }, /party.adults.*12/],
    [{ party: { adults: 0, children: 2 } }, /party.adults/],
  ])('are refused for %j', async (change, message) => {
    for (const skill of ['check-availability', 'get-rates']) {
      const { error } = (await guest.call(skill, { ...STAY, ...change })).body;
      expect(error).toMatchObject({ code: 'request_invalid', message: expect.stringMatching(message) });
    }
  });
});

describe('booking', () => {
  test('takes the room and the money once, and gives a receipt that the ledger bears out', async () => {
    const rate = await guest.rate();
    const first = succeeded(await guest.book(rate));
    expect(first).toMatchObject({ booking: { status: 'confirmed', paidMinor: 2 * NIGHT_MINOR }, replayed: false });
    expect((await guest.book(rate)).body).toEqual({ ...first, replayed: true });
    expect(await budgetOf(sandbox, guest.mandate)).toMatchObject({ uses: 1, spent_minor: 2 * NIGHT_MINOR });
    expect(await guest.takenNights()).toEqual([1, 2]);
    expect(await guest.rate({ dates: march(2, 4) })).toBeUndefined();
    expect(await verifyLedger(sandbox, { receipt: first.receiptJws })).toMatchObject({ ok: true });
  });

  test.each([
    ['currency_mismatch', { currency: 'EUR' }],
    ['cap_exceeded', { cap_minor: 2 * NIGHT_MINOR - 1 }],
    ['merchant_mismatch', { merchants: ['saltings-house'] }],
  ])('gets %s from the checkout, and holds no room', async (code, terms) => {
    expect(refusalOf(await (await newGuest(sandbox, terms)).book(await guest.rate()))).toBe(code);
    expect(await guest.takenNights()).toEqual([]);
  });

  test('needs a mandate and a live quote from this venue', async () => {
    const rate = await guest.rate();
    const unfunded = frontDesk(sandbox, (await sandbox.token()).token);
    expect(refusalOf(await unfunded.book(rate))).toBe('authorization_denied');
    expect(refusalOf(await frontDesk(sandbox, guest.token, 'saltings-house').book(rate))).toBe('quote_unavailable');
    await sandbox.advance(600);
    expect(refusalOf(await guest.book(rate))).toBe('quote_expired');
    expect((await unfunded.book(await guest.rate(), { mandateJws: guest.token })).status).toBe(200);
  });

  test('is open only to the agent that made it, at that venue', async () => {
    const booking = await guest.booked();
    const consent = await guest.approved(booking, CANCEL);
    for (const other of [
      await newGuest(sandbox, { subject: 'other' }),
      frontDesk(sandbox, guest.token, 'saltings-house'),
    ]) {
      const answers = [
        await other.call('get-booking', { bookingId: booking.id }),
        await other.ask(booking, CANCEL),
        await other.act(booking, CANCEL, consent),
      ];
      expect(answers.map(refusalOf)).toEqual(Array(3).fill('booking_not_found'));
      expect((await other.call('list-bookings', {})).body.bookings).toEqual([]);
    }
    expect((await guest.call('list-bookings', {})).body.bookings).toEqual([booking]);
  });

  test('is listed newest first, a page at a time', async () => {
    const ids = [];
    for (const day of [10, 1, 20]) ids.unshift((await guest.booked({ dates: march(day, day + 1) })).id);
    const list = async (input) => succeeded(await guest.call('list-bookings', input));
    const first = await list({ limit: 2 });
    const second = await list({ limit: 2, after: first.next });
    expect([...first.bookings, ...second.bookings].map(({ id }) => id)).toEqual(ids);
    expect([second.next, (await list({})).next]).toEqual([null, null]);
    expect(refusalOf(await guest.call('list-bookings', { after: 'stay_x' }))).toBe('request_invalid');
  });

  test('is undone by a reset', async () => {
    await guest.booked();
    succeeded(await sandbox.control('POST', '/reset'));
    expect(await guest.takenNights()).toEqual([]);
    expect((await guest.call('list-bookings', {})).body.bookings).toEqual([]);
  });
});

describe('a change', () => {
  let booking;
  beforeEach(async () => {
    booking = await guest.booked();
  });

  test.each([
    ['dearer', LONGER, NIGHT_MINOR, [1, 2, 3], /230.00 more/],
    ['cheaper', SHORTER, -NIGHT_MINOR, [1], /230.00 less, and you get back \D+230.00/],
    ['at the same price', LATER, 0, [2, 3], /price stays the same/],
    ['to another room', { action: 'modify', unitId: 'coach-room' }, -21_000, [], /Coach Room/],
    ['for a dog', { action: 'modify', party: { adults: 2, dogs: 1 } }, 3000, [1, 2], /1 dog/],
  ])(
    'that is %s waits for approval, then moves the difference once',
    async (_name, wish, difference, nights, wording) => {
      const consent = succeeded(await guest.ask(booking, wish));
      expect(consent.humanReadable).toMatch(wording);
      expect('quoteId' in consent).toBe(difference > 0);
      expect(refusalOf(await guest.act(booking, wish, consent))).toBe('consent_pending');
      expect(await guest.read(booking)).toEqual(booking);

      await decide(sandbox, consent.consentId);
      const answer = succeeded(await guest.act(booking, wish, consent));
      const [paidMinor, refundMinor] = [booking.totalMinor + Math.max(0, difference), Math.max(0, -difference)];
      expect(answer).toMatchObject({
        booking: {
          status: 'confirmed',
          totalMinor: booking.totalMinor + difference,
          paidMinor,
          refundedMinor: refundMinor,
        },
        differenceMinor: difference,
        refundMinor,
        replayed: false,
      });
      expect((await guest.act(booking, wish, consent)).body).toEqual({ ...answer, replayed: true });
      expect((await budgetOf(sandbox, guest.mandate)).spent_minor).toBe(paidMinor);
      expect(await guest.takenNights()).toEqual(nights);

      expect((await guest.alter(booking, CANCEL)).body.booking).toMatchObject({ paidMinor, refundedMinor: paidMinor });
      expect(refusalOf(await guest.act(booking, wish, consent))).toBe('consent_used');
      expect(await guest.takenNights()).toEqual([]);
    },
  );

  test('that is dearer needs a mandate for the difference, and a refusal spends nothing', async () => {
    const consent = await guest.approved(booking, LONGER);
    const unfunded = frontDesk(sandbox, (await sandbox.token()).token);
    const paying = async (cap_minor) =>
      unfunded.act(booking, { ...LONGER, mandateJws: (await newGuest(sandbox, { cap_minor })).token }, consent);
    expect(refusalOf(await unfunded.act(booking, LONGER, consent))).toBe('authorization_denied');
    expect(refusalOf(await paying(NIGHT_MINOR - 1))).toBe('cap_exceeded');
    expect(refusalOf(await guest.book(consent))).toBe('quote_unavailable');
    expect(await guest.read(booking)).toEqual(booking);
    expect((await paying(NIGHT_MINOR)).body.differenceMinor).toBe(NIGHT_MINOR);
  });

  test.each([LONGER, LATER])('to a night that has since sold leaves the stay intact: %j', async (wish) => {
    const consent = await guest.approved(booking, wish);
    await (await newGuest(sandbox, { subject: 'rival' })).booked({ dates: march(3, 4) });
    expect(refusalOf(await guest.act(booking, wish, consent))).toBe('unit_unavailable');
    expect(refusalOf(await guest.ask(booking, wish))).toBe('unit_unavailable');
    expect(await guest.read(booking)).toEqual(booking);
    expect(await budgetOf(sandbox, guest.mandate)).toMatchObject({ uses: 1, reserved_minor: 0 });
  });

  test('that makes no sense is never put to the person', async () => {
    for (const wish of [
      { action: 'modify' },
      { action: 'modify', dates: march(3, 1) },
      { action: 'modify', unitId: 'ballroom' },
      { action: 'modify', party: { adults: 5 } },
      { ...CANCEL, dates: march(1, 2) },
    ])
      expect(refusalOf(await guest.ask(booking, wish))).toBe('request_invalid');
    expect(await pendingConsents(sandbox)).toEqual([]);
  });

  test('is approved for one action, booking, version and set of terms', async () => {
    const other = await guest.booked({ dates: march(8, 10) });
    const [shorter, cancel] = [await guest.approved(booking, SHORTER), await guest.approved(booking, CANCEL)];
    const answers = [
      await guest.act(booking, CANCEL, shorter),
      await guest.act(booking, SHORTER, cancel),
      await guest.act(booking, LONGER, shorter),
      await guest.act(booking, { ...SHORTER, unitId: 'coach-room' }, shorter),
      await guest.act(other, CANCEL, cancel),
    ];
    succeeded(await guest.act(booking, SHORTER, shorter));
    answers.push(await guest.act(booking, CANCEL, cancel));
    expect(answers.map(refusalOf)).toEqual(Array(6).fill('consent_mismatch'));
  });

  test.each([SHORTER, LONGER, CANCEL])('is refused under a revoked mandate: %j', async (wish) => {
    const consent = await guest.approved(booking, wish);
    await sandbox.control('DELETE', `/mandates/${guest.mandate.id}`);
    expect(refusalOf(await guest.act(booking, wish, consent))).toMatch(/revoked/);
    expect(await (await newGuest(sandbox)).read(booking)).toEqual(booking);
  });

  test("is filed under its consent, without the guest's name or the token", async () => {
    const consent = await guest.approved(booking, CANCEL);
    succeeded(await guest.act(booking, CANCEL, consent));
    const [{ correlation_id }] = await sandbox.entries({ type: 'consent.requested' });
    expect((await sandbox.entries({ correlation_id })).map(({ type }) => type)).toEqual([
      'consent.requested',
      'consent.approved',
      'booking.cancelled',
      'payment.refunded',
    ]);
    expect((await exportLines(sandbox)).join()).not.toMatch(new RegExp(`Alex Sample|${consent.token.split('.')[1]}`));
    expect(refusalOf(await guest.ask(booking, CANCEL))).toBe('state_conflict');
  });
});

describe('a refund', () => {
  /** From a new sandbox's time to the midnight that ends the day with this much notice of 1 March. */
  const secondsUntilEndOf = (daysBefore) => (56 - daysBefore + 1) * DAY_SECONDS - 9 * 3600;

  test.each([
    [ROSTE, LAST_ROOM, 14, 100, 50],
    [ROSTE, LAST_ROOM, 7, 50, 0],
    ['saltings-house', 'marsh-room', 30, 100, 50],
    ['saltings-house', 'marsh-room', 14, 50, 25],
    ['saltings-house', 'marsh-room', 7, 25, 0],
    ['the-printworks', 'broadsheet', 2, 100, 0],
  ])(
    'at %s (%s) falls at the midnight after %i days before, from %i to %i percent',
    async (venue, unitId, days, before, after) => {
      const desk = frontDesk(sandbox, guest.token, venue);
      const [early, late] = [
        await desk.booked({ unitId }),
        await desk.booked({ unitId: venue === ROSTE ? 'coach-room' : unitId }),
      ];
      await sandbox.advance(secondsUntilEndOf(days) - 1);
      expect((await desk.alter(early, CANCEL)).body.refundMinor).toBe((early.totalMinor * before) / 100);

      const stale = await desk.approved(late, CANCEL);
      await sandbox.advance(1);
      expect(refusalOf(await desk.act(late, CANCEL, stale))).toBe('consent_mismatch');
      expect((await desk.alter(late, CANCEL)).body).toMatchObject({
        booking: { status: 'cancelled' },
        refundMinor: (late.totalMinor * after) / 100,
      });
      expect((await budgetOf(sandbox, guest.mandate)).spent_minor).toBe(early.totalMinor + late.totalMinor);
    },
  );

  test.each([
    [14, 100, '2027-03-08'],
    [13, 50, '2027-02-15'],
    [6, 0, '2027-02-15'],
  ])('after putting a stay off with %i days to go is %i percent', async (days, percent, lastDay) => {
    const booking = await guest.booked();
    await sandbox.advance(secondsUntilEndOf(days) - 1);
    for (const dates of [march(15, 17), march(22, 24)]) {
      const wish = { action: 'modify', dates };
      const consent = await guest.approved(booking, wish);
      expect(consent.humanReadable.includes('still count from the arrival on 2027-03-01')).toBe(percent < 100);
      succeeded(await guest.act(booking, wish, consent));
    }
    await sandbox.advance(1);
    expect((await guest.read(booking)).cancellationPolicy.tiers[0].lastDay).toBe(lastDay);
    expect((await guest.alter(booking, CANCEL)).body.refundMinor).toBe((booking.totalMinor * percent) / 100);
  });

  test('for nights given up follows the tiers too, and ends when the stay has begun', async () => {
    const booking = await guest.booked();
    await sandbox.advance(secondsUntilEndOf(14));
    expect((await guest.alter(booking, SHORTER)).body.refundMinor).toBe(NIGHT_MINOR / 2);
    await sandbox.advance(14 * DAY_SECONDS);
    expect(refusalOf(await guest.ask(booking, CANCEL))).toBe('state_conflict');
  });
});
