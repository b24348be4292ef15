import { succeeded } from './sandbox';

export const TRIP = { origin: 'MAD', destination: 'LHR', departure_date: '2027-03-01' };
export const SEARCH_COMMAND = 'search_flights MAD LHR 2027-03-01';
export const MERCHANT = 'agentplayground-travel-seller';

export const search = (sandbox, token = undefined, change = {}) =>
  sandbox.call('flights', 'search_flights', { ...TRIP, ...change }, token);

export const checkout = (sandbox, quote, token, more = {}) =>
  sandbox.call('flights', 'create_checkout', { quote_id: quote.id, ...more }, token);

export const getCheckout = async (sandbox, quote, token) =>
  succeeded(await sandbox.call('flights', 'get_checkout', { quote_id: quote.id }, token));

/** The cheapest quote, then the fastest. */
export const quotes = async (sandbox, token = undefined) => succeeded(await search(sandbox, token)).options;

export const budgetOf = async (sandbox, mandate) => succeeded(await sandbox.control('GET', `/mandates/${mandate.id}`));

/** A mandate and two quotes, either of which it can buy. */
export async function readyToBuy(sandbox, terms = {}) {
  const mandate = await sandbox.mandate(terms);
  const [quote, dearer] = await quotes(sandbox, mandate.token);
  return { mandate, token: mandate.token, quote, dearer };
}

export async function buyFlight(sandbox, terms = {}) {
  const ready = await readyToBuy(sandbox, terms);
  return { ...ready, answer: succeeded(await checkout(sandbox, ready.quote, ready.token)) };
}
