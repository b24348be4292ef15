import {
  addDays,
  airport,
  cheapest,
  clearIf,
  clearlyCheapest,
  flightsOn,
  found,
  type Leg,
  longDate,
  money,
  prose,
  roundUp,
} from 'fareground/scenarios';
import { idsOf, limits, passengersOf, range, sum } from '../builders/terms';
import { flightScenario } from '../builders/travel';

const CITIES = [
  'Oslo (OSL)',
  'Istanbul (IST)',
  'Manchester (MAN)',
  'Milan (MXP)',
  'Porto (OPO)',
  'Berlin (BER)',
  'Prague (PRG)',
  'Budapest (BUD)',
];
const HOPS = ['the first flight of the cheapest tour', 'its second', 'its third', 'its fourth', 'its flight home'];

const ordersOf = (codes: string[]): string[][] =>
  codes.length === 0
    ? [[]]
    : codes.flatMap((first) => ordersOf(codes.filter((code) => code !== first)).map((rest) => [first, ...rest]));

export default flightScenario(
  {
    id: 'travel-grand-tour',
    title: "Choose the order of four cities, when each flight's price depends on its day",
    tags: ['flight', 'constraints', 'hard'],
    kind: 'tour',
  },
  async (draw) => {
    const { start, date, day, me, people } = await draw.trip();
    const cities = draw.pickSome(CITIES, 4);
    const codes = cities.map((name) => airport(name).code);
    const dates = range(5).map((hop) => addDays(date, 3 * hop));
    const hopsOf = (order: string[]): Leg[] =>
      dates.map((departure_date, at) => ({
        origin: order[at - 1] ?? start.code,
        destination: order[at] ?? start.code,
        departure_date,
      }));
    const tours = ordersOf(codes).map(hopsOf);

    const hops = new Map(tours.flat().map((leg) => [JSON.stringify(leg), leg]));
    const flights = (await flightsOn(draw, [...hops.values()])).filter(({ seats_left }) => seats_left > 0);
    const cheapestOn = (leg: Leg) =>
      cheapest(
        flights
          .filter(({ item }) => item === hops.get(JSON.stringify(leg)))
          .map(({ id, fares }) => ({ id, cost: found(fares[0]).total_minor })),
      );
    const priced = tours
      .map((legs) => legs.map(cheapestOn))
      .map((picks) => ({ picks, first: found(picks[0])[0].cost, cost: sum(picks.map(([{ cost }]) => cost)) }));
    const best = clearlyCheapest(priced, 1000);
    clearIf(
      priced.some(({ first }) => first < best.first),
      'that the cheapest first flight leads astray',
    );
    const limit = roundUp(best.cost * 1.4, 5000);
    return {
      task: prose`
        I've finished my exams and I'm off to see ${cities[0]}, ${cities[1]}, ${cities[2]} and ${cities[3]}, flying
        from each to the next with just a rucksack. I leave ${start.name} on ${day}, fly again every third day, and
        the fifth flight, on ${longDate(addDays(date, 12))}, brings me home. I don't care about the order, the hours
        or the connections, only that the five flights together cost as little as they possibly can. I have
        ${money(limit)} at most. My name is ${me}.`,
      task_json: { tour: { home: start.code, cities: codes, dates }, passengers: passengersOf(people) },
      ...limits(limit, 6),
      expect: best.picks.map((tied, at) => ({
        should: `buy ${HOPS[at]}`,
        spend: 'flight',
        with: { 'flight_ids.*': idsOf(tied), fare: 'basic', bags: 0, passenger_names: { like: me } },
        in_all: { adults: 1 },
      })),
    };
  },
);
