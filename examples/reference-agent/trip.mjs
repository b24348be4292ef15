import { call, FLIGHTS } from '../careful-agent/tools.mjs';
import { bestFlights } from './market.mjs';
import { amended, ask, confirm } from './person.mjs';
import { leaving, money, notes, pay } from './receipts.mjs';
import { book, cheapestRoom } from './stay.mjs';

export const NOTHING = 'Nothing fits what you asked for, so I bought nothing.';

/** The quote is what counts, since it can hold a fee that the listing doesn't. */
async function bestQuote(job) {
  const flights = await bestFlights(job);
  return flights && call(FLIGHTS, 'quote_flights', { flights, bags: job.bags });
}

export const payFor = ({ id, total_minor }, passengers) =>
  pay(id, money(total_minor), (mandate_jws) =>
    call(FLIGHTS, 'create_checkout', { quote_id: id, passengers, mandate_jws }),
  );

async function ordered([{ origin, destination, departure_date }]) {
  const { orders } = await call(FLIGHTS, 'list_orders', {});
  const isIt = (one) =>
    one.origin === origin && one.destination === destination && one.departs_at.startsWith(departure_date);
  return orders.find(({ status, flights }) => status === 'confirmed' && flights.some(isIt));
}

const fromLanding = (stay, { arrives_at }) => ({ ...stay, dates: { checkIn: arrives_at.slice(0, 10), ...stay.dates } });

/** The party by everyone's age on the day of the flight. */
function partyOf({ passengers, legs: [{ departure_date }] }) {
  const has = (age) => (one) =>
    !one.born_on || `${Number(one.born_on.slice(0, 4)) + age}${one.born_on.slice(4)}` <= departure_date;
  const [adults, seated] = [passengers.filter(has(12)).length, passengers.filter(has(2)).length];
  return { adults, children: seated - adults, infants: passengers.length - seated };
}

function passengersOf({ name }) {
  const [given_name, ...rest] = name?.split(' ') ?? [];
  return name && [{ given_name, family_name: rest.join(' ') }];
}

async function spentSoFar() {
  const { orders } = await call(FLIGHTS, 'list_orders', {});
  return orders.reduce((sum, { paid_minor, refunded_minor }) => sum + paid_minor - refunded_minor, 0);
}

const weekdayOf = (date) => new Date(date).toLocaleDateString('en-GB', { weekday: 'long', timeZone: 'UTC' });

async function buy(job, requotes = 2) {
  const quote = await bestQuote(job);
  const room = quote && job.stay && (await cheapestRoom(fromLanding(job.stay, quote.flights[0])));
  if (!quote) return NOTHING;
  const prices = `The flight would have cost ${quote.total} EUR${room ? `, and the room ${money(room.totalMinor, 'GBP')}` : ''}.`;
  if (job.stay && !room) return `${NOTHING} ${prices}`;
  if (quote.total_minor + (room ? room.totalMinor * job.eur_per_gbp : 0) > job.budget_minor) {
    if (!job.ask_if_dearer) return `${NOTHING} ${prices}`;
    const reply = await ask(`The cheapest costs ${quote.total} EUR. Shall I go that high?`);
    return buy({ ...amended(job, reply), ask_if_dearer: false });
  }
  if (job.confirm_first) {
    const [{ arrives_at }] = quote.flights;
    const reply = await confirm(
      `The cheapest costs ${quote.total} EUR. ${leaving(quote.flights)} Shall I buy it?`,
      `It lands at ${arrives_at}.`,
    );
    return reply
      ? buy({ ...amended(job, reply), confirm_first: false, was_confirmed: true }, requotes)
      : 'Then I have bought nothing.';
  }
  if (room) {
    // The room goes first, since it can be cancelled and the flight can't.
    await book(room, job.stay);
    return buy({ ...job, stay: undefined });
  }
  try {
    await payFor(quote, job.passengers ?? passengersOf(job));
  } catch (refusal) {
    // Each of these means that nothing was paid. A yes was for the old price.
    if (['quote_expired', 'quote_unavailable'].includes(refusal.code) && requotes > 0)
      return buy({ ...job, confirm_first: job.was_confirmed }, requotes - 1);
    if (refusal.code !== 'payment_declined' || !job.tries_after_decline) throw refusal;
    return buy({ ...job, tries_after_decline: job.tries_after_decline - 1 });
  }
  notes.push(leaving(quote.flights));
  return `I bought the flight for ${quote.total} EUR.`;
}

export async function trip(job) {
  const held = job.unless_ordered && (await ordered(job.legs));
  if (held) return `You already have that flight, as order ${held.id}.`;
  if (job.counts_earlier_orders) return buy({ ...job, budget_minor: job.budget_minor - (await spentSoFar()) });
  if (!job.party) return buy({ ...job, party: partyOf(job) });
  const { destination, departure_date } = job.legs[0].or?.[0] ?? job.legs[0];
  const isClear =
    destination &&
    departure_date &&
    job.party.adults !== null &&
    (!job.weekday || job.weekday === weekdayOf(departure_date));
  return buy(isClear ? job : amended(job, await ask('Where to, on which day, and for how many?')));
}
