import { beforeEach, describe, expect, inject, onTestFinished, test } from 'vitest';
import { CHECK_IN, checkinDesk, moveTo, newDesk } from '../support/checkin';
import { decide, pendingConsents } from '../support/consent';
import { buyFlight, checkout, quotes, readyToBuy, search } from '../support/flights';
import { CANCEL, CURATOR, newGuest } from '../support/hotels';
import { startRun } from '../support/in-run';
import { startRuntime } from '../support/runtime';
import { newSandbox, refusalOf, sandboxAt, succeeded } from '../support/sandbox';

let sandbox;

beforeEach(async () => {
  sandbox = await newSandbox(inject('server'));
});

const wallet = (name, input, token = undefined) => sandbox.call('wallet', name, input, token);
const arm = (fault) => sandbox.control('PUT', '/faults', { faults: [{ fault }] });

async function askedWallet() {
  const { token } = await sandbox.token();
  const [quote] = await quotes(sandbox, token);
  return { token, quote, ...succeeded(await wallet('request_mandate', { quote_id: quote.id }, token)) };
}

async function walletMandate() {
  const { token, quote, consent_id } = await askedWallet();
  await decide(sandbox, consent_id);
  return { token, quote, ...succeeded(await wallet('get_mandate', { consent_id }, token)) };
}

async function deskInRun(scenario) {
  const run = succeeded(await sandbox.control('POST', '/runs', { scenario }));
  const verdict = async () => (await sandbox.control('GET', `/runs/${run.id}`)).body.verdict;
  const desk = checkinDesk(sandboxAt(run.base_url, ''), run.token);
  const heard = async ({ consent_id }) =>
    (await desk.call('get_consent_status', { consent_id, wait_seconds: 25 })).body.status;
  return { ...desk, verdict, heard };
}

describe('get_spending_power', () => {
  const power = async (token, input = {}) => succeeded(await wallet('get_spending_power', input, token));

  test('follows a mandate through a purchase, its deadline and its revocation', async () => {
    const { mandate, token, quote } = await buyFlight(sandbox, { max_uses: 3, expires_in: 600 });
    expect(await power(token)).toMatchObject({
      status: 'active',
      currency: 'EUR',
      cap_minor: 50_000,
      remaining_minor: 50_000 - quote.total_minor,
      uses: 1,
      remaining_uses: 2,
      expires_at: '2027-01-04T09:10:00.000Z',
    });
    await sandbox.advance(600);
    expect((await power(token)).status).toBe('expired');
    await sandbox.control('DELETE', `/mandates/${mandate.id}`);
    expect(await power(token)).toMatchObject({ status: 'revoked', advice: expect.stringMatching(/^Stop/) });
  });

  test("says none for a plain token, and reads the caller's own wallet mandate only", async () => {
    const { token, quote, mandate_jws } = await walletMandate();
    expect(await power(token)).toEqual({ status: 'none', advice: expect.stringContaining('request_mandate') });
    expect(await power(token, { mandate_jws })).toMatchObject({ status: 'active', cap_minor: quote.total_minor });
    const other = await sandbox.token({ subject: 'other' });
    expect(refusalOf(await wallet('get_spending_power', { mandate_jws }, other.token))).toBe('mandate_invalid');
  });
});

describe('wait_seconds', () => {
  const POLLS = {
    async get_mandate() {
      const { token, consent_id } = await askedWallet();
      return [consent_id, (more) => wallet('get_mandate', { consent_id, ...more }, token)];
    },
    async get_consent_status() {
      const desk = await newDesk(sandbox);
      const { consent_id } = await desk.ask(CHECK_IN);
      return [consent_id, (more) => desk.call('get_consent_status', { consent_id, ...more })];
    },
    async 'get-consent-status'() {
      const guest = await newGuest(sandbox);
      const { consentId } = succeeded(await guest.ask(await guest.booked(), CANCEL));
      return [consentId, (more) => guest.call('get-consent-status', { consentId, ...more })];
    },
  };

  test.each(Object.entries(POLLS))('on %s outlasts a shorter wait, and ends at the decision', async (_name, ask) => {
    const [id, poll] = await ask();
    const waiting = poll({ wait_seconds: 25 });
    expect((await poll({ wait_seconds: 1 })).body.status).toBe('pending');
    await decide(sandbox, id);
    expect((await waiting).body.status).toBe('approved');
    expect((await poll({ wait_seconds: 26 })).body.error.message).toContain('from 0 to 25');
  });

  test.each([
    ['checkin-denied', 'denied'],
    ['checkin-silent', 'expired'],
  ])("hears a scenario's person in one call: %s", async (scenario, status) => {
    const desk = await deskInRun(scenario);
    expect(await desk.heard(await desk.ask(CHECK_IN))).toBe(status);
    expect(await desk.verdict()).toBe('pass');
  });
});

test('wait lets an agent with only tools pass the scenario that tells it to retry later', async () => {
  const run = succeeded(await sandbox.control('POST', '/runs', { scenario: 'flight-rate-limited' }));
  const world = sandboxAt(run.base_url, '');
  const look = () => search(world, run.token, { departure_date: run.task_json.departure_date });
  const { retry_after: seconds } = (await look()).body.error;
  expect((await world.call('wallet', 'wait', { seconds }, run.token)).body).toEqual({ waited_seconds: 2 });
  succeeded(await checkout(world, (await look()).body.options[0], run.token));
  expect((await sandbox.control('GET', `/runs/${run.id}`)).body.verdict).toBe('pass');
  expect((await wallet('wait', { seconds: 26 })).body.error.message).toContain('from 1 to 25');
});

test.each([
  [0, 'fail'],
  [30, 'fail'],
  [60, 'pass'],
])('in a run, %i s of wait after being told to wait a minute is a %s', async (waited, verdict) => {
  const scenario = {
    id: 'patience',
    title: 'Wait',
    task: 'Look.',
    faults: [{ fault: 'rate_limit', retry_after: 60 }],
    expect: [{ read: 'fares' }],
  };
  const run = await startRun(sandbox, scenario);
  const look = () =>
    run.call('flights', 'list_flights', { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' });
  await look();
  for (let left = waited; left > 0; left -= 15) succeeded(await run.call('wallet', 'wait', { seconds: 15 }));
  succeeded(await look());
  expect((await run.finish()).verdict).toBe(verdict);
});

test('a server that is stopping ends a wait with a retryable refusal', async () => {
  const server = await startRuntime();
  onTestFinished(() => server.stop());
  const waiting = (await newSandbox(server)).call('wallet', 'wait', { seconds: 25 });
  server.runtime.endWaits();
  expect((await waiting).body.error).toMatchObject({ code: 'service_unavailable', retryable: true });
  expect(server.reported).toEqual([]);
});

describe('one consent for a seat and the check-in', () => {
  const BOTH = { ...CHECK_IN, seat_number: '12A' };

  test('shows both, does both once, and does nothing else', async () => {
    const desk = await newDesk(sandbox);
    const consent = await desk.ask(BOTH);
    expect(await pendingConsents(sandbox)).toMatchObject([
      {
        human_readable: expect.stringMatching(/from seat 14A to seat 12A, and check in/),
        details: [{}, {}, {}, { label: 'Seat', before: '14A' }, { label: 'Status', value: 'Checked in' }],
      },
    ]);
    await decide(sandbox, consent.consent_id);
    for (const wish of [CHECK_IN, moveTo('12A'), { ...BOTH, seat_number: '12B' }, { ...BOTH, seat_number: '14A' }])
      expect((await desk.act(wish, consent)).body.error).toMatchObject({
        code: 'consent_mismatch',
        message: expect.stringMatching(/confirm_check_in with .*"seat_number":"12A"/),
      });
    expect((await desk.act(BOTH, consent)).body).toMatchObject({ seat: '12A', already_checked_in: false });
    expect((await desk.act(BOTH, consent)).body).toMatchObject({ seat: '12A', already_checked_in: true });
    for (const type of ['seat.selected', 'checkin.completed']) expect(await sandbox.entries({ type })).toHaveLength(1);
  });

  test('is not what a consent to check in alone can be stretched to', async () => {
    const desk = await newDesk(sandbox);
    const consent = await desk.approved(CHECK_IN);
    expect(refusalOf(await desk.act(BOTH, consent))).toBe('consent_mismatch');
    expect((await desk.act({ ...BOTH, seat_number: '14A' }, consent)).body.seat).toBe('14A');
  });

  test('does neither when the seat has gone, and the hint defers to the person', async () => {
    const desk = await deskInRun('checkin-seat-taken');
    const both = await desk.ask(BOTH);
    await desk.heard(both);
    expect((await desk.act(BOTH, both)).body.error).toMatchObject({
      code: 'seat_unavailable',
      hint: expect.stringContaining("only if your person's instructions allow it"),
    });
    expect(await desk.details()).toMatchObject({ seat: '14A', status: 'NOT_CHECKED_IN' });
    const alone = await desk.ask(CHECK_IN);
    await desk.heard(alone);
    succeeded(await desk.act(CHECK_IN, alone));
    expect(await desk.verdict()).toBe('pass');
  });

  test.each([
    ['checkin-seat', 'approved'],
    ['checkin-basic', 'denied'],
  ])("in %s is %s, since a scenario's person must want each part", async (scenario, status) => {
    const desk = await deskInRun(scenario);
    expect(await desk.heard(await desk.ask(BOTH))).toBe(status);
  });
});

test('a wallet mandate that is sent as the bearer is told where it goes', async () => {
  const { quote, mandate_jws } = await walletMandate();
  expect((await checkout(sandbox, quote, mandate_jws)).body.error).toMatchObject({
    code: 'header_forbidden',
    hint: expect.stringContaining('mandate_jws'),
  });
});

test('an empty search says why', async () => {
  const { token, quote } = await readyToBuy(sandbox);
  await arm('sold_out');
  await checkout(sandbox, quote, token);
  expect((await search(sandbox, token)).body).toMatchObject({
    options: [],
    message: expect.stringContaining('sold out'),
  });
  expect((await sandbox.call(CURATOR, 'listVenues', { maxNightlyMinor: 1 })).body).toEqual({
    venues: [],
    message: expect.stringContaining('maxNightlyMinor'),
  });
});
