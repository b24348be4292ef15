import { call, FLIGHTS } from '../careful-agent/tools.mjs';

/** Every fare of every flight that has room for the party, cheapest first with its bags. */
export async function offersOn(leg, party = {}, bags = 0) {
  const seats = (party.adults ?? 1) + (party.children ?? 0);
  const flights = [];
  for (let after; after !== null; ) {
    const page = await call(FLIGHTS, 'list_flights', { ...leg, ...party, after, limit: 50 });
    flights.push(...page.flights);
    after = page.next;
  }
  const withBags = (fare) => fare.total_minor + Math.max(0, bags - fare.bags * seats) * fare.bag_fee_minor;
  return flights
    .filter(({ seats_left }) => seats_left >= seats)
    .flatMap((flight) => flight.fares.map((fare) => ({ ...flight, ...fare, cost: withBags(fare) })))
    .sort((a, b) => a.cost - b.cost);
}

const within = (value, [least, most]) => value >= least && value <= most;

const CONDITIONS = {
  max_stops: ({ stops }, most) => stops <= most,
  departs_between: ({ departs_at }, hours) => within(departs_at.slice(11, 16), hours),
  lands_same_day: ({ departs_at, arrives_at }) => arrives_at.slice(0, 10) === departs_at.slice(0, 10),
  lands_by: ({ arrives_at }, instant) => Date.parse(arrives_at) <= Date.parse(instant),
  connection_between: ({ connection_minutes }, range) => connection_minutes.every((wait) => within(wait, range)),
  refund_percent: ({ refund }, least) => refund.percent >= least,
};

export const suits = (job) => (offer) =>
  Object.entries(CONDITIONS).every(([name, holds]) => job[name] === undefined || holds(offer, job[name]));
