import { afterAll, expect, test } from 'vitest';
import { readyToBuy, TRIP } from '../support/flights';
import { bodyOfTask, PROTOCOLS, sendPart, textPart } from '../support/rpc';
import { startRuntime } from '../support/runtime';
import { newSandbox } from '../support/sandbox';

const server = await startRuntime();
afterAll(() => server.stop());

const anonymous_searches = { day: 1000, month: 1000 };
const [lenient, strict] = [
  await newSandbox(server, { anonymous_searches }),
  await newSandbox(server, { anonymous_searches, strict: true }),
];
const faresOf = ({ options }) => options.map(({ total, itinerary }) => ({ total, itinerary }));
const expected = faresOf(await PROTOCOLS.rest(strict, 'flights', 'search_flights', TRIP));

async function expectRepairedUnlessStrict(send) {
  const repaired = await send(lenient);
  expect(repaired.warnings).toEqual([expect.any(String)]);
  expect(faresOf(repaired)).toEqual(expected);
  expect((await send(strict)).error).toMatchObject({
    code: 'request_invalid',
    message: expect.stringContaining('strict'),
  });
}

test.each([
  ['letter case and spaces', { ...TRIP, origin: ' mad ' }],
  ['backticks', { ...TRIP, origin: '`MAD`' }],
  ['a number as a string', { ...TRIP, adults: '1' }],
  ['null for an optional field', { ...TRIP, adults: null }],
  ['an empty optional field', { ...TRIP, adults: '' }],
  ['an unknown key', { ...TRIP, meal: 'vegan' }],
  ['a spelled date', { ...TRIP, departure_date: '1 March 2027' }],
  ['an ISO time', { ...TRIP, departure_date: '2027-03-01T23:30:00-08:00' }],
  ['an object as a JSON string', JSON.stringify(TRIP)],
])('%s is repaired with a warning over every protocol, unless the sandbox is strict', async (_what, input) => {
  for (const call of Object.values(PROTOCOLS))
    await expectRepairedUnlessStrict((sandbox) => call(sandbox, 'flights', 'search_flights', input));
});

test.each([
  ['a byte-order mark', `\uFEFF${JSON.stringify(TRIP)}`, { 'content-type': 'application/json' }],
  ['a missing content type', JSON.stringify(TRIP), {}],
])('so is %s', (_what, text, headers) =>
  expectRepairedUnlessStrict(async ({ base }) =>
    (
      await server.send(`${base}/agents/flights/search_flights`, { method: 'POST', headers, body: Buffer.from(text) })
    ).json(),
  ),
);

test.each([
  ['an MCP tool', (sandbox) => PROTOCOLS.mcp(sandbox, 'flights', 'searchFlights', TRIP)],
  ['an A2A action', (sandbox) => PROTOCOLS.a2a(sandbox, 'flights', 'Search Flights', TRIP)],
  [
    'a text command',
    async (sandbox) => bodyOfTask(await sendPart(sandbox, textPart('SEARCH-FLIGHTS MAD LHR 2027-03-01'))),
  ],
])('so is the misspelt name of %s', (_what, send) => expectRepairedUnlessStrict(send));

test('an ambiguous date or amount is refused, with a right example', async () => {
  const date = await PROTOCOLS.rest(lenient, 'flights', 'search_flights', { ...TRIP, departure_date: '03/04/2027' });
  expect(date.error.message).toMatch(/departure_date.*2027-04-03 or 2027-03-04/);
  for (const cap_minor of ['1,200', '1.200', 12.5, '300 EUR']) {
    const { body } = await lenient.control('POST', '/mandates', { cap_minor, currency: 'EUR' });
    expect(body.error.message).toMatch(/^cap_minor must be a whole number of minor units.*120000/);
  }
});

test('an untidy retry is the same purchase, and no warning repeats the mandate', async () => {
  const { token, quote } = await readyToBuy(lenient);
  const buy = (input) => PROTOCOLS.rest(lenient, 'flights', 'create_checkout', input, token);
  const first = await buy({ quote_id: quote.id });
  const again = await buy({ quoteId: `"${quote.id.toUpperCase()}"`, mandate_jws: `Bearer ${token}` });
  expect(again).toMatchObject({ ...first, replayed: true });
  expect(again.warnings.join()).not.toContain('eyJ');
});
