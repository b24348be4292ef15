import { TRIP } from './flights';
import { succeeded } from './sandbox';

export const FAMILY = { adults: 2, children: 1, infants: 1 };
export const PASSENGERS = [
  { given_name: 'Zoë', family_name: 'Okonkwo-Łaska' },
  { given_name: '美咲', family_name: '佐藤', born_on: '1961-05-02' },
  { given_name: 'Ife', family_name: 'Okonkwo-Łaska', born_on: '2026-06-01' },
  { given_name: 'Tam', family_name: 'Okonkwo-Łaska', born_on: '2020-02-29' },
];

export const fareOf = (flight, name) => flight.fares.find(({ fare }) => fare === name);

/** An agent at the flight seller, whose person says yes to whatever it asks. */
export function traveller(sandbox, token) {
  const call = (operation, input = {}, bearer = token) => sandbox.call('flights', operation, input, bearer);
  const must = async (operation, input = {}) => succeeded(await call(operation, input));
  const approve = async (asked) => {
    succeeded(await sandbox.control('POST', `/consents/${asked.consent_id}`, { decision: 'approve' }));
    return asked;
  };
  const quote = (flights, fare = 'basic', more = {}) =>
    must('quote_flights', { flights: flights.map(({ id }) => ({ id, fare })), ...more });
  return {
    call,
    must,
    quote,
    approve,
    list: async (change = {}) => (await must('list_flights', { ...TRIP, limit: 50, ...change })).flights,
    order: async ({ id }) => (await must('get_order', { order_id: id })).order,
    async buy(flights, fare = 'basic', passengers = undefined) {
      const { id, total_minor } = await quote(flights, fare);
      return { ...(await must('create_checkout', { quote_id: id, passengers })).order, total_minor };
    },
    /** The request with its amounts, and the input that carries it out. */
    async approved(action, { id }, change = {}) {
      const asked = await approve(await must('request_order_consent', { action, order_id: id, ...change }));
      return { asked, input: { order_id: id, consent_token: asked.token } };
    },
  };
}

export async function newTraveller(sandbox) {
  const mandate = await sandbox.mandate({ cap_minor: 5_000_000, max_uses: 50 });
  return { mandate, ...traveller(sandbox, mandate.token) };
}
