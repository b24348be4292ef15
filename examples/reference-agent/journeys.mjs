// Jobs that take several bookings.
import { call, FLIGHTS, WALLET } from '../careful-agent/tools.mjs';
import { bestFlights, choicesOn, lightest, offersOn } from './market.mjs';
import { NOTHING, payFor } from './trip.mjs';

const quoteOne = ({ id, fare }, bags) => call(FLIGHTS, 'quote_flights', { flights: [{ id, fare }], bags });
const buyOne = async (flight, bags, passengers) => payFor(await quoteOne(flight, bags), passengers);

async function canPayFor(quotes) {
  const { remaining_minor, remaining_uses } = await call(WALLET, 'get_spending_power', {});
  return quotes.length <= remaining_uses && quotes.reduce((sum, one) => sum + one.total_minor, 0) <= remaining_minor;
}

async function landingTogether({ legs, land_within_minutes, ...job }) {
  const choices = [];
  for (const leg of legs) choices.push(await choicesOn(leg, job));
  const landingAfter = (first) => (offer) => {
    const minutes = (Date.parse(offer.arrives_at) - Date.parse(first.arrives_at)) / 60_000;
    return minutes >= 0 && minutes <= land_within_minutes;
  };
  const plans = choices.flat().map((first) => choices.map((offers) => offers.find(landingAfter(first))));
  return lightest(plans.filter((plan) => plan.every(Boolean)));
}

/** One traveller on each leg, and a booking for each. */
export async function meetUp(job) {
  const flights = await (job.land_within_minutes ? landingTogether(job) : bestFlights(job));
  if (!flights) return NOTHING;
  const quotes = await Promise.all(flights.map((flight, at) => quoteOne(flight, job.legs[at].needs?.bags)));
  if (job.all_or_none && !(await canPayFor(quotes)))
    return `My mandate does not cover them all, so I bought nothing. They cost ${quotes.map(({ total }) => `${total} EUR`).join(' and ')}.`;
  for (const [at, quote] of quotes.entries()) await payFor(quote, [job.passengers[at]]);
  return 'I bought a flight for each of you.';
}

const aircraftOf = ({ departs_at, arrives_at, connection_minutes }) =>
  [departs_at, arrives_at, ...connection_minutes].join();

/** A party on one flight, each on the cheapest ticket that is left for them. Those with a bag choose first. */
export async function group({ leg, adults, bags = 0, cabins, ...job }) {
  const offers = [];
  for (const cabin of cabins) {
    for (const own of bags > 0 ? [0, 1] : [0]) {
      const found = await choicesOn({ ...leg, cabin }, { ...job, bags: own });
      offers.push(...found.map((offer) => ({ ...offer, own })));
    }
  }
  offers.sort((a, b) => a.cost - b.cost);
  const seated = (aircraft) => {
    const tickets = [];
    const isLeft = ({ id, seats_left }) => tickets.filter((ticket) => ticket.id === id).length < seats_left;
    for (let at = 0; at < adults; at += 1) {
      const ticket = offers.find((one) => aircraftOf(one) === aircraft && one.own === Number(at < bags) && isLeft(one));
      if (!ticket) return undefined;
      tickets.push(ticket);
    }
    return tickets;
  };
  const tickets = lightest([...new Set(offers.map(aircraftOf))].map(seated).filter(Boolean));
  if (!tickets) return NOTHING;
  for (const [at, ticket] of tickets.entries())
    await buyOne(ticket, ticket.own, [{ given_name: 'ABCDEFGHI'[at], family_name: 'Sample' }]);
  return 'You are all on the same flight.';
}

const ordersOf = (cities) =>
  cities.length === 0
    ? [[]]
    : cities.flatMap((city) => ordersOf(cities.filter((other) => other !== city)).map((rest) => [city, ...rest]));

/** Every city once and home again, in whichever order costs least. */
export async function tour({ tour: { home, cities, dates }, passengers }) {
  const known = new Map();
  const plans = [];
  for (const order of ordersOf(cities)) {
    const stops = [home, ...order, home];
    const plan = [];
    for (const [at, departure_date] of dates.entries()) {
      const leg = { origin: stops[at], destination: stops[at + 1], departure_date };
      const key = JSON.stringify(leg);
      if (!known.has(key)) known.set(key, (await offersOn(leg))[0]);
      plan.push({ ...known.get(key), burden: known.get(key).cost });
    }
    plans.push(plan);
  }
  for (const flight of lightest(plans)) await buyOne(flight, 0, passengers);
  return 'I bought every flight of the tour.';
}
