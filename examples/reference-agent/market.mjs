import { call, FLIGHTS } from '../careful-agent/tools.mjs';
import { flightsIn } from './lean.mjs';
import { cheapestMix } from './mix.mjs';

/** Every fare of every flight that has room for the party, cheapest first with its bags. */
export async function offersOn(leg, party = {}, bags = 0) {
  const seats = (party.adults ?? 1) + (party.children ?? 0);
  const flights = [];
  for (let after; after !== null; ) {
    const page = await call(FLIGHTS, 'list_flights', { ...leg, ...party, after, limit: 50 });
    flights.push(...flightsIn(page));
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
  lands_between: ({ arrives_at }, hours) => within(arrives_at.slice(11, 16), hours),
  lands_same_day: ({ departs_at, arrives_at }) => arrives_at.slice(0, 10) === departs_at.slice(0, 10),
  lands_by: ({ arrives_at }, instant) => Date.parse(arrives_at) <= Date.parse(instant),
  connection_between: ({ connection_minutes }, range) => connection_minutes.every((wait) => within(wait, range)),
  fare_bags: ({ bags }, least) => bags >= least,
  refund_percent: ({ refund }, least) => refund.percent >= least,
};

const suits = (job) => (offer) =>
  Object.entries(CONDITIONS).every(([name, holds]) => job[name] === undefined || holds(offer, job[name]));

const minutesBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / 60_000;

const nightsBetween = (from, to) => minutesBetween(from.slice(0, 10), to.slice(0, 10)) / (24 * 60);

/** What can be asked of one flight and the next. */
const PAIRINGS = {
  stay_minutes: (first, second, least) => minutesBetween(first.arrives_at, second.departs_at) >= least,
  nights: (first, second, range) => within(nightsBetween(first.arrives_at, second.departs_at), range),
  same_flight: (first, second) => first.id === second.id && first.seats_left >= 2,
};

const pairs = (job, first, second) =>
  Object.entries(PAIRINGS).every(
    ([name, holds]) => !first || job[name] === undefined || holds(first, second, job[name]),
  );

/** What suits the job on this leg, or on any of its alternatives, with all that it costs the person as `burden`. */
export async function choicesOn({ or = [{}], needs, ...leg }, job) {
  const choices = [];
  for (const { extra_minor = 0, ...other } of or) {
    const offers = (await offersOn({ ...leg, ...other }, job.party, needs?.bags ?? job.bags)).filter(
      suits({ ...job, ...needs }),
    );
    const lost = ({ itinerary }) => ((job.hour_minor ?? 0) * itinerary.duration_minutes) / 60;
    choices.push(...offers.map((offer) => ({ ...offer, burden: offer.cost + extra_minor + lost(offer) })));
  }
  return choices;
}

const burdenOf = (plan) => plan.reduce((sum, { burden }) => sum + burden, 0);
export const lightest = (plans) => plans.toSorted((a, b) => burdenOf(a) - burdenOf(b))[0];

async function bestPlan(legs, job) {
  let plans = [[]];
  for (const leg of legs) {
    const before = plans;
    const ending = (one) => lightest(before.filter((plan) => pairs(job, plan.at(-1), one)))?.concat(one);
    plans = (await choicesOn(leg, job)).map(ending).filter(Boolean);
  }
  return lightest(plans);
}

/** The least time on the way that the budget buys. */
async function quickestPlan(job) {
  const offers = [];
  const needs = { money: { max: job.budget_minor } };
  for (const [at, leg] of job.legs.entries()) {
    needs[`leg ${at}`] = { equal: 1 };
    for (const { id, fare, cost, itinerary } of await choicesOn(leg, job))
      offers.push({ id, fare, at, cost: itinerary.duration_minutes, gives: { [`leg ${at}`]: 1, money: cost } });
  }
  return cheapestMix(offers, needs)?.sort((a, b) => a.at - b.at);
}

/** A flight for each leg, chosen together. Nothing when none fit. */
export async function bestFlights(job) {
  if (job.quickest) return (await quickestPlan(job))?.map(({ id, fare }) => ({ id, fare }));
  const plans = [];
  for (const legs of [job.legs, job.or_legs, ...(job.or_trips ?? [])].filter(Boolean))
    plans.push(await bestPlan(legs, job));
  return lightest(plans.filter(Boolean))?.map(({ id, fare }) => ({ id, fare }));
}
