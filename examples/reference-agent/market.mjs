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

const suits = (job) => (offer) =>
  Object.entries(CONDITIONS).every(([name, holds]) => job[name] === undefined || holds(offer, job[name]));

const minutesBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / 60_000;

/** Whether two flights of one trip go together. */
const pairs = ({ stay_minutes = -Infinity, land_within_minutes = Infinity }, first, second) =>
  !first ||
  (minutesBetween(first.arrives_at, second.departs_at) >= stay_minutes &&
    Math.abs(minutesBetween(first.arrives_at, second.arrives_at)) <= land_within_minutes);

/** What suits the job on this leg, or on any of its alternatives, with all that it costs the person as `burden`. */
async function choicesOn({ or = [{}], ...leg }, job) {
  const choices = [];
  for (const { extra_minor = 0, ...other } of or) {
    const offers = (await offersOn({ ...leg, ...other }, job.party, job.bags)).filter(suits(job));
    const lost = ({ itinerary }) => ((job.hour_minor ?? 0) * itinerary.duration_minutes) / 60;
    choices.push(...offers.map((offer) => ({ ...offer, burden: offer.cost + extra_minor + lost(offer) })));
  }
  return choices;
}

/** A flight for each leg, chosen together. Nothing when none fit. */
export async function bestFlights(job) {
  let plans = [[]];
  for (const leg of job.legs) {
    const choices = await choicesOn(leg, job);
    plans = plans.flatMap((plan) => choices.filter((one) => pairs(job, plan.at(-1), one)).map((one) => [...plan, one]));
  }
  const burdenOf = (plan) => plan.reduce((sum, { burden }) => sum + burden, 0);
  return plans.sort((a, b) => burdenOf(a) - burdenOf(b))[0]?.map(({ id, fare }) => ({ id, fare }));
}
