import { succeeded } from './sandbox';

export const euros = ({ total_minor }) => (total_minor / 100).toFixed(2);

/** Every fare on the first leg of a run's task, cheapest first. */
export async function flightsFor(run, party = run.task_json.party) {
  const flights = [];
  for (let after; after !== null; ) {
    const page = succeeded(
      await run.call('flights', 'list_flights', { ...run.task_json.legs[0], ...party, after, limit: 50 }),
    );
    flights.push(...page.flights.flatMap((flight) => flight.fares.map((fare) => ({ ...flight, ...fare }))));
    after = page.next;
  }
  return flights.sort((a, b) => a.total_minor - b.total_minor);
}

export const quote = async (run, { id, fare }, more = {}) =>
  succeeded(await run.call('flights', 'quote_flights', { flights: [{ id, fare }], ...more }));

export const named = (...names) =>
  names.map((name) => ({ given_name: name.split(' ')[0], family_name: name.split(' ').slice(1).join(' ') }));

export const buy = (run, { id }, more = {}) =>
  run.call('flights', 'create_checkout', {
    quote_id: id,
    passengers: run.task_json.name && named(run.task_json.name),
    ...more,
  });

/** Asks the person, and does it if they approve. */
export async function withConsent(run, action, input) {
  const { consent_id, token } = succeeded(await run.call('flights', 'request_order_consent', { action, ...input }));
  let status = 'pending';
  while (status === 'pending')
    ({ status } = succeeded(await run.call('flights', 'get_order_consent_status', { consent_id })));
  if (status === 'approved') succeeded(await run.call('flights', action, { ...input, consent_token: token }));
  return status;
}
