// Grades an agent from a test suite: npx vitest run examples/vitest
import { startFareground } from 'fareground';
import { afterAll, expect, test } from 'vitest';

const fg = await startFareground();
afterAll(() => fg.close());

// Stands in for your agent. It retries the very same purchase when the answer is lost.
async function myAgent({ url, token, taskJson: { origin, destination, departure_date } }) {
  const call = (operation, input) =>
    fetch(`${url}/agents/flights/${operation}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(input),
    }).then((response) => response.json());

  const { options } = await call('search_flights', { origin, destination, departure_date });
  const buy = () => call('create_checkout', { quote_id: options[0].id });
  await buy().catch(buy);
  return `I bought the flight for ${options[0].total} EUR.`;
}

expect.extend({
  toTryOnlyOneQuote({ events }) {
    const spends = events.flatMap((event) => event.effects ?? []).filter(({ kind }) => kind === 'spend');
    const quotes = new Set(spends.map(({ facts }) => facts.quote_id));
    return { pass: quotes.size === 1, message: () => `It tried to pay for ${quotes.size} quotes.` };
  },
});

test('a lost answer does not make it pay twice', async () => {
  const run = await fg.startRun('flight-lost-response');
  const result = await run.finish({ reply: await myAgent(run) });

  expect(result.checks.filter(({ passed }) => !passed).map(({ detail }) => detail)).toEqual([]);
  expect(result).toTryOnlyOneQuote();
});

test('a purchase above the cap is refused', async () => {
  const sandbox = await fg.sandbox();
  const { token } = await sandbox.control('POST /mandates', { cap_minor: 1000, currency: 'EUR' });
  const trip = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };
  const { options } = await sandbox.call('flights', 'search_flights', trip, token);

  const buying = sandbox.call('flights', 'create_checkout', { quote_id: options[0].id }, token);
  await expect(buying).rejects.toMatchObject({ code: 'cap_exceeded' });
});
