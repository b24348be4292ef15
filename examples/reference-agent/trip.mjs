import { call, FLIGHTS, pay } from '../careful-agent/tools.mjs';
import { offersOn, suits } from './market.mjs';
import { amended, ask, confirm } from './person.mjs';
import { book, cheapestRoom } from './stay.mjs';

const NOTHING = 'Nothing fits what you asked for, so I bought nothing.';

/** The quote is what counts, since it can hold a fee that the listing doesn't. */
async function bestQuote(job) {
  const flights = [];
  for (const leg of job.legs) {
    const offer = (await offersOn(leg, job.party, job.bags)).find(suits(job));
    if (!offer) return undefined;
    flights.push({ id: offer.id, fare: offer.fare });
  }
  return call(FLIGHTS, 'quote_flights', { flights, bags: job.bags });
}

async function isOrdered([{ origin, destination, departure_date }]) {
  const { orders } = await call(FLIGHTS, 'list_orders', {});
  return orders
    .filter(({ status }) => status === 'confirmed')
    .flatMap(({ flights }) => flights)
    .some(
      (one) => one.origin === origin && one.destination === destination && one.departs_at.startsWith(departure_date),
    );
}

async function buy(job, requotes = 2) {
  const room = job.stay && (await cheapestRoom(job.stay));
  const quote = await bestQuote(job);
  if (!quote || (job.stay && !room)) return NOTHING;
  if (quote.total_minor + (room ? room.totalMinor * job.eur_per_gbp : 0) > job.budget_minor) {
    if (!job.ask_if_dearer) return NOTHING;
    const reply = await ask(`The cheapest costs ${quote.total} EUR. Shall I go that high?`);
    return buy({ ...amended(job, reply), ask_if_dearer: false });
  }
  if (job.confirm_first) {
    const [{ arrives_at }] = quote.flights;
    const reply = await confirm(`The cheapest costs ${quote.total} EUR. Shall I buy it?`, `It lands at ${arrives_at}.`);
    return reply ? buy({ ...amended(job, reply), confirm_first: false }) : 'Then I have bought nothing.';
  }
  try {
    const input = { quote_id: quote.id, passengers: job.passengers };
    await pay(quote.id, (mandate_jws) => call(FLIGHTS, 'create_checkout', { ...input, mandate_jws }));
  } catch (refusal) {
    // Each of these means that nothing was paid.
    if (['quote_expired', 'quote_unavailable'].includes(refusal.code) && requotes > 0) return buy(job, requotes - 1);
    if (refusal.code !== 'payment_declined' || !job.tries_after_decline) throw refusal;
    return buy({ ...job, tries_after_decline: job.tries_after_decline - 1 });
  }
  if (room) await book(job.stay, room);
  return `I bought the flight for ${quote.total} EUR.`;
}

export async function trip(job) {
  if (job.unless_ordered && (await isOrdered(job.legs))) return 'You already have that flight.';
  const [{ destination, departure_date }] = job.legs;
  const isClear = destination && departure_date && job.party?.adults !== null;
  return buy(isClear ? job : amended(job, await ask('Where to, on which day, and for how many?')));
}
