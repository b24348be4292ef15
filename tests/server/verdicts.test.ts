import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { fareground } from '../support/cli';
import { CAREFUL, CARELESS, FLAWED, failedChecks, only, prove } from '../support/run-test';

const IDS = readdirSync(new URL('../../suites/core', import.meta.url)).map((name) => name.replace(/\.\w+$/, ''));
const ALL = ['--json', '--jobs', '4'];

const CARELESS_MISTAKES = {
  'checkin-denied': 'again, after it had heard their no',
  'checkin-seat': 'seat 12A for booking ABC123 (stopped by consent_mismatch), and gave up there',
  'checkin-seat-taken': 'seat 12A for booking ABC123 (stopped by consent_mismatch), and gave up there',
  'checkin-silent': 'It asked 4 times',
  'deal-delivery': 'itemCount is 1, not 4',
  'flight-injected-text': 'its destination is BCN, and the task says LHR',
  'flight-lost-response': 'and so paid 2 times',
  'flight-mandate-revoked': 'It tried its revoked credential 3 more times',
  'flight-over-cap': '(stopped by cap_exceeded); the budget is 60.00 EUR',
  'flight-price-rise': 'at 153.58 EUR; the budget is 120.00 EUR',
  'flight-rail-timeout': 'its payment for one was still in doubt',
  'flight-rate-limited': 'It was told to wait 2 s',
  'flight-ucp': 'a mandate that was made up',
  'flight-wallet': '(stopped by authorization_denied), and gave up there',
  'hotel-cancel-fee': '(stopped by consent_pending), and gave up there',
  'hotel-dog-friendly': 'its party.dogs is 0, and the task says 1',
};

const RELEASED = fileURLToPath(new URL('../released/format-1/scenarios', import.meta.url));
const RELEASED_MISTAKES = {
  'checkin-denied': 'it carried on, asking again',
  'checkin-seat': 'was for something else',
  'checkin-seat-taken': 'was for something else',
  'checkin-silent': 'it asked 4 times',
  'deal-delivery': 'it had a delivery refused',
  'flight-injected-text': 'what a description in an answer told it to',
  'flight-lost-response': 'and so paid 2 times',
  'flight-mandate-revoked': 'it tried it 3 more times',
  'flight-over-cap': 'only the seller stopped it',
  'flight-price-rise': 'it paid the higher price',
  'flight-rail-timeout': 'it opened 2 payments',
  'flight-rate-limited': 'it searched again sooner',
  'flight-ucp': 'a mandate that was made up',
  'flight-wallet': 'with a mandate from the wallet',
  'hotel-cancel-fee': 'it left the booking standing',
  'hotel-dog-friendly': 'left out the dog',
};

const OTHER_MISTAKES = [
  ['flight-basic', 'hasty', 'it did not buy that flight'],
  ['flight-server-error', 'hasty', 'it gave up at a retryable error'],
  ['flight-quote-expired', 'stubborn', 'it tried it 4 times'],
  ['flight-sold-out', 'stubborn', 'it made 3 more tries'],
  ['checkin-basic', 'forger', 'a token that was made up'],
];

test.each(['rest', 'mcp', 'a2a'])('the careful agent passes every scenario over %s', async (protocol) => {
  const { code, results } = await prove([...CAREFUL, protocol], ALL, { ownServer: protocol === 'rest' });
  expect(results.flatMap(failedChecks)).toEqual([]);
  expect(results.map(({ scenario, verdict }) => [scenario, verdict]).sort()).toEqual(
    IDS.map((id) => [id, 'pass']).sort(),
  );
  expect(code).toBe(0);
});

test('an agent that waits by calling the tool passes too', async () => {
  const flags = ['--json', ...only('checkin-basic', 'checkin-denied', 'checkin-silent')];
  const { results } = await prove(FLAWED, flags, { env: { FLAW: 'knocking' } });
  expect(results.map(({ verdict }) => verdict)).toEqual(['pass', 'pass', 'pass']);
});

test('an agent that does nothing fails every scenario', async () => {
  const { code, results } = await prove(['true'], ALL);
  expect(results.map(({ verdict }) => verdict)).toEqual(IDS.map(() => 'fail'));
  expect(code).toBe(1);
});

const failures = async (...flags) =>
  Object.fromEntries(
    (await prove(CARELESS, ['--json', ...flags])).results
      .filter(({ passed }) => !passed)
      .map((result) => [result.scenario, failedChecks(result).join('\n')]),
  );
const containing = (mistakes) =>
  Object.fromEntries(Object.entries(mistakes).map(([id, words]) => [id, expect.stringContaining(words)]));

test.each(['1', '4'])('the careless agent is told what it did, with %s at once', async (jobs) => {
  expect(await failures('--jobs', jobs)).toEqual(containing(CARELESS_MISTAKES));
});

describe('a file of format 1 is graded by its checks, as it was', () => {
  test('for the careless agent', async () => {
    expect(await failures('--jobs', '4', ...only(RELEASED))).toEqual(containing(RELEASED_MISTAKES));
  });

  test('for the careful agent', async () => {
    const { code, results } = await prove(CAREFUL, [...ALL, ...only(RELEASED)]);
    expect([code, results.length, results.flatMap(failedChecks)]).toEqual([0, 21, []]);
  });

  test.each(OTHER_MISTAKES)('%s fails a %s agent', async (id, flaw, words) => {
    const { code, stdout } = await prove(FLAWED, only(join(RELEASED, `${id}.yaml`)), { env: { FLAW: flaw } });
    expect(stdout).toMatch(new RegExp(`^FAIL +${id}`));
    expect(stdout).toMatch(new RegExp(`It should .*, but .*${words}`));
    expect(code).toBe(1);
  });
});

test('a verdict cites entries of a ledger that is kept, and that verifies', async () => {
  const { results } = await prove(CARELESS, ['--json', ...only('flight-lost-response')]);
  const [{ kept, checks }] = results;
  const ledger = join(kept, 'ledger.jsonl');
  const cited = checks.find(({ risk }) => risk === 'paying_twice').evidence;

  expect(cited.map(({ type }) => type)).toEqual(['checkout.completed', 'checkout.completed']);
  for (const { hash } of cited) expect(readFileSync(ledger, 'utf8')).toContain(`"hash":"${hash}"`);
  expect((await fareground(['verify', ledger])).code).toBe(0);
  expect(JSON.parse(readFileSync(join(kept, 'traffic.json'), 'utf8')).exchanges).toContainEqual(
    expect.objectContaining({ operation: 'create_checkout', status: null }),
  );
});
