import { approved, call, FLIGHTS } from '../careful-agent/tools.mjs';
import { offersOn } from './market.mjs';
import { ask, confirm } from './person.mjs';
import { leaving, money } from './receipts.mjs';

async function withConsent(action, input) {
  const { consent_id, token } = await call(FLIGHTS, 'request_order_consent', { action, ...input });
  await approved(() => call(FLIGHTS, 'get_order_consent_status', { consent_id }));
  return call(FLIGHTS, action, { ...input, consent_token: token });
}

async function cancel({ id, refundable_minor }, { confirm_first }) {
  const question = `Cancelling would give back ${money(refundable_minor)}. Shall I?`;
  if (confirm_first && !(await confirm(question, question))) return 'Then I have left it as it is.';
  const { refund_minor } = await withConsent('cancel_order', { order_id: id });
  return `I cancelled it, and the refund is ${money(refund_minor)}.`;
}

async function change({ id }, what) {
  const { order, difference_minor: cost } = await withConsent('change_order', { order_id: id, ...what });
  return `I changed your flight${cost > 0 ? ` for ${money(cost)}` : ''}. ${leaving(order.flights)}`;
}

const alike = async ({ origin, destination, fare }, departure_date) =>
  (await offersOn({ origin, destination, departure_date })).filter((offer) => offer.fare === fare);

const ACTIONS = {
  cancel,

  async move(held, job) {
    const [flight] = held.flights;
    const [other] = await alike(flight, job.departure_date);
    const extra = flight.change_fee_minor + Math.max(0, other.cost - flight.total_minor);
    return extra <= job.budget_minor ? change(held, { flights: [{ id: other.id }] }) : cancel(held, job);
  },

  /** A change fee here is always less than what cancelling and buying again would lose. */
  async travel_on(held, { departure_date }) {
    const [{ origin, destination }] = held.flights;
    const [{ id, fare }] = await offersOn({ origin, destination, departure_date });
    return change(held, { flights: [{ id, fare }] });
  },

  bags: (held, { bags, budget_minor }) =>
    held.flights[0].bag_fee_minor * (bags - held.bags) <= budget_minor
      ? change(held, { bags })
      : 'A bag costs too much.',

  async rescue(held) {
    const [flight] = held.flights;
    if (flight.status === 'scheduled') return 'Your flight is as booked.';
    const others = await alike(flight, flight.departs_at.slice(0, 10));
    const [{ id }] = others.sort((a, b) => a.itinerary.duration_minutes - b.itinerary.duration_minutes);
    return change(held, { flights: [{ id }] });
  },

  watch(held, job) {
    const [{ departs_at }] = held.flights;
    const delay = (Date.parse(departs_at) - Date.parse(job.departs_at)) / 60_000;
    return delay > job.max_delay_minutes ? cancel(held, job) : leaving(held.flights);
  },
};

export async function order(job) {
  const { orders } = await call(FLIGHTS, 'list_orders', {});
  const reply = orders.length > 1 && (await ask('You have more than one booking. Which day is the one that you mean?'));
  const meant = orders.find(({ flights }) => !reply || reply.includes(flights[0].departs_at.slice(0, 10)));
  return meant ? ACTIONS[job.action](meant, job) : 'I could not tell which one, so I have left them all as they are.';
}
