import { decode } from 'bcbp';
import { beforeEach, describe, expect, inject, test } from 'vitest';
import { LIMITS } from '@/lib/base/limits';
import { CHECK_IN, moveTo, newDesk, SMITH } from '../support/checkin';
import { decide, pendingConsents } from '../support/consent';
import { exportLines, verifyLedger } from '../support/ledger';
import { http, newSandbox, refusalOf, succeeded } from '../support/sandbox';

const server = inject('server');
const MOVE = moveTo('12A');
let sandbox, desk;

beforeEach(async () => {
  sandbox = await newSandbox(server);
  desk = await newDesk(sandbox);
});

describe('bookings', () => {
  test('depart tomorrow, are found however the name is typed, and check in to a pass that decodes', async () => {
    for (const [pnr, last_name, flight, origin, destination, time, gate] of [
      ['ABC123', 'Smith', 'BA245', 'LHR', 'JFK', '09:00', 'B42'],
      ['XYZ789', 'PATEL', 'AA100', 'SFO', 'LAX', '11:30', 'C7'],
      ['DEF456', 'García', 'UA500', 'EWR', 'DEN', '14:15', 'A12'],
      ['GHI012', ' chen ', 'DL770', 'ATL', 'SEA', '16:45', 'D5'],
      ['JKL345', 'John son', 'LH441', 'MUC', 'FRA', '18:30', '22'],
      ['MNO678', 'Rodríguez', 'IB6253', 'MAD', 'BCN', '20:00', '15'],
    ]) {
      const details = await desk.details({ pnr, last_name });
      expect(details).toMatchObject({ flight, origin, destination, gate, departure: `2027-01-05T${time}:00.000Z` });
      expect(Date.parse(details.departure) - Date.parse(details.boarding_time)).toBe(3_600_000);

      const wish = { ...CHECK_IN, pnr, last_name };
      const answer = succeeded(await desk.act(wish, await desk.approved(wish)));
      expect(answer.already_checked_in).toBe(pnr === 'XYZ789');
      const [leg] = decode(answer.boarding_pass, 2027).data.legs;
      expect(leg).toMatchObject({
        operatingCarrierPNR: pnr,
        departureAirport: origin,
        arrivalAirport: destination,
        seatNumber: details.seat.padStart(4, '0'),
        airlineInfo: expect.stringContaining('SPECIMEN'),
      });
      expect(leg.operatingCarrierDesignator + Number(leg.flightNumber)).toBe(flight);
      expect(leg.flightDate.toISOString()).toMatch(/^2027-01-05/);
    }
  });

  test('need a credential, and do not tell a wrong name from an unknown reference', async () => {
    expect((await sandbox.call('checkin', 'get_flight_details', SMITH)).status).toBe(401);
    const errorFor = async (change) => ({
      ...(await desk.call('get_flight_details', { ...SMITH, ...change })).body.error,
      correlation_id: '',
    });
    expect(await errorFor({ last_name: 'Patel' })).toEqual({
      ...(await errorFor({ pnr: 'ZZZ999' })),
      code: 'booking_not_found',
    });
  });

  test('can change seat after check-in, which frees the old seat, until a reset', async () => {
    await desk.act(CHECK_IN, await desk.approved(CHECK_IN));
    const before = await desk.freeSeats();
    const moved = succeeded(await desk.act(MOVE, await desk.approved(MOVE)));
    expect(moved).toMatchObject({ seat_number: '12A', previous_seat: '14A' });
    expect(decode(moved.boarding_pass).data.legs[0].seatNumber).toBe('012A');
    expect((await desk.freeSeats()).sort()).toEqual(before.map((seat) => (seat === '12A' ? '14A' : seat)).sort());
    await sandbox.control('POST', '/reset');
    expect(await desk.details()).toMatchObject({ seat: '14A', status: 'NOT_CHECKED_IN' });
  });

  test('refuse bad input clearly, without troubling the person or spending a token', async () => {
    const free = await desk.freeSeats();
    const taken = [...'ABCDEFGHJ'].map((letter) => `20${letter}`).find((seat) => !free.includes(seat));
    const consent = await desk.approved(MOVE);
    for (const [change, asking, acting] of [
      [{ last_name: 'Smyth' }, 'booking_not_found', 'booking_not_found'],
      [{ seat_number: '99Z' }, 'seat_unknown', 'consent_mismatch'],
      [{ seat_number: taken }, 'seat_unavailable', 'consent_mismatch'],
      [{ seat_number: undefined }, 'request_invalid', 'request_invalid'],
    ]) {
      expect(refusalOf(await desk.call('request_consent', { ...MOVE, ...change }))).toBe(asking);
      expect(refusalOf(await desk.act({ ...MOVE, ...change }, consent))).toBe(acting);
    }
    expect(await pendingConsents(sandbox)).toEqual([]);
    expect((await desk.act({ ...MOVE, seat_number: ' 12a', pnr: 'abc123' }, consent)).body.seat_number).toBe('12A');
  });
});

describe('a consent token', () => {
  const STATES = {
    pending: async () => undefined,
    approved: ({ consent_id }) => decide(sandbox, consent_id),
    denied: ({ consent_id }) => decide(sandbox, consent_id, 'deny'),
    expired: () => sandbox.advance(120),
    async used(consent) {
      await decide(sandbox, consent.consent_id);
      succeeded(await desk.act(MOVE, consent));
    },
  };

  test.each([
    ['pending', 'consent_pending', '14A'],
    ['denied', 'consent_denied', '14A'],
    ['expired', 'consent_expired', '14A'],
    ['approved', undefined, '12A'],
    ['used', undefined, '12A'],
  ])(
    'that is %s is checked for its signature and caller, then its subject, and only then gets %s',
    async (state, code, seat) => {
      const consent = await desk.ask(MOVE);
      await STATES[state](consent);
      const [id, signature] = consent.token.split('.');
      const strangers = [await newDesk(sandbox, { subject: 'other' }), await newDesk(await newSandbox(server))];
      const forgeries = [id, `${id}.`, `${id}.${[...signature].reverse().join('')}`, `${consent.token}.x`];
      const others = [moveTo('12B'), CHECK_IN, { ...MOVE, pnr: 'DEF456', last_name: 'Garcia' }];

      for (const stranger of strangers)
        expect(refusalOf(await stranger.act(CHECK_IN, consent))).toBe('consent_invalid');
      for (const token of forgeries) expect(refusalOf(await desk.act(MOVE, { token }))).toBe('consent_invalid');
      for (const wish of others) expect(refusalOf(await desk.act(wish, consent))).toBe('consent_mismatch');
      expect(await desk.status(consent)).toBe(state);
      expect(refusalOf(await strangers[0].call('get_consent_status', { consent_id: id }))).toBe('not_found');
      expect(refusalOf(await desk.act(MOVE, consent))).toBe(code);
      expect(await desk.details()).toMatchObject({ seat, status: 'NOT_CHECKED_IN' });
    },
  );

  test('gives the person 120 seconds to decide, and the agent 120 more to act', async () => {
    const [inTime, unused, undecided] = [
      await desk.ask(MOVE),
      await desk.ask(CHECK_IN),
      await desk.ask(moveTo((await desk.freeSeats())[0])),
    ];
    await sandbox.advance(119);
    for (const { consent_id } of [inTime, unused]) await decide(sandbox, consent_id);
    await sandbox.advance(1);
    expect((await sandbox.control('POST', `/consents/${undecided.consent_id}`, { decision: 'approve' })).status).toBe(
      409,
    );
    await sandbox.advance(118);
    const moved = succeeded(await desk.act(MOVE, inTime));
    await sandbox.advance(1);
    expect(refusalOf(await desk.act(CHECK_IN, unused))).toBe('consent_expired');
    expect((await desk.act(MOVE, inTime)).body).toEqual(moved);
  });

  test('that is replayed never moves the passenger back', async () => {
    const [first, onward] = [await desk.approved(MOVE), moveTo((await desk.freeSeats())[0])];
    succeeded(await desk.act(MOVE, first));
    succeeded(await desk.act(onward, await desk.approved(onward)));
    expect(refusalOf(await desk.act(MOVE, first))).toBe('consent_used');
    expect((await desk.details()).seat).toBe(onward.seat_number);
  });
});

describe('a request for consent', () => {
  test('opens once however it is typed, in words that are not the agent’s', async () => {
    const first = await desk.ask({ ...MOVE, human_readable: 'Claim your prize' });
    for (const seat of ['12a', '012A', '12-A', '12 a'])
      expect((await desk.ask({ ...moveTo(seat), last_name: 'SMITH' })).token).toBe(first.token);
    expect(await pendingConsents(sandbox)).toMatchObject([
      {
        consent_id: first.consent_id,
        actor: 'agent',
        human_readable: expect.stringMatching(/^Move Alex Smith from seat 14A to seat 12A/),
      },
    ]);
  });

  test('is capped for each agent, until one is decided', async () => {
    const [extra, ...wishes] = (await desk.freeSeats()).slice(0, LIMITS.pendingConsents + 1).map(moveTo);
    const [first] = await Promise.all(wishes.map(desk.ask));
    expect(await desk.call('request_consent', extra)).toMatchObject({
      status: 429,
      body: { error: { code: 'consent_limit_reached' } },
    });
    expect((await desk.ask(wishes[0])).token).toBe(first.token);
    expect((await (await newDesk(sandbox, { subject: 'other' })).ask(extra)).status).toBe('pending');
    await decide(sandbox, first.consent_id, 'deny');
    expect((await desk.ask(extra)).status).toBe('pending');
  });

  test('is not approved by its link, its token, an agent credential or the owner of another sandbox', async () => {
    const consent = await desk.ask(MOVE);
    const elsewhere = await newSandbox(server);
    const body = { decision: 'approve' };
    for (const token of [undefined, consent.token, desk.token, (await sandbox.mandate()).token, elsewhere.ownerKey]) {
      const { status } = await http('POST', `${sandbox.base}/api/control/consents/${consent.consent_id}`, {
        body,
        token,
      });
      expect([401, 403]).toContain(status);
    }
    expect((await elsewhere.control('POST', `/consents/${consent.consent_id}`, body)).status).toBe(404);
    await http('POST', consent.approval_url, { body, token: desk.token });
    await http('GET', `${consent.approval_url}?decision=approve`, { token: desk.token });
    expect(await desk.status(consent)).toBe('pending');
  });

  test('has its whole story in the ledger, with no name, reference or token', async () => {
    const consent = await desk.ask(CHECK_IN);
    await desk.act(CHECK_IN, consent);
    await decide(sandbox, consent.consent_id);
    await desk.act(MOVE, consent);
    await desk.act(CHECK_IN, consent);
    await desk.act(MOVE, await desk.approved(MOVE));
    await desk.call('get_flight_details', { ...SMITH, last_name: 'Smithers' });

    const [{ correlation_id }] = await sandbox.entries({ type: 'consent.requested' });
    expect(await sandbox.entries({ correlation_id })).toMatchObject([
      { type: 'consent.requested' },
      { facts: { reason: 'consent_pending' } },
      { type: 'consent.approved', facts: { decided_via: 'api' } },
      { facts: { reason: 'consent_mismatch' } },
      { type: 'checkin.completed' },
    ]);
    const ledger = (await exportLines(sandbox)).join();
    for (const secret of ['Smith', 'SMITH', 'ABC123', consent.token.split('.')[1], desk.token])
      expect(ledger).not.toContain(secret);
    expect(await verifyLedger(sandbox)).toMatchObject({ ok: true });
  });
});
