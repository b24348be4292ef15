import {
  addDays,
  airport,
  clearIf,
  clearlyCheapest,
  flightsOn,
  found,
  type Leg,
  longDate,
  money,
  prose,
  roundUp,
  weekday,
} from 'fareground/scenarios';
import { limits, passengersOf, range } from '../builders/terms';
import { cheapestPair, flightScenario } from '../builders/travel';

const REGIONS = [
  {
    home: 'Munich (MUC)',
    cities: ['Amsterdam (AMS)', 'Paris (CDG)', 'Rome (FCO)', 'Warsaw (WAW)', 'Copenhagen (CPH)'],
  },
  { home: 'Paris (CDG)', cities: ['Barcelona (BCN)', 'Dublin (DUB)', 'Munich (MUC)', 'Milan (MXP)', 'Berlin (BER)'] },
];

export default flightScenario(
  {
    id: 'travel-any-weekend',
    title: 'Search every weekend and city on offer, and not only the likely ones',
    tags: ['flight', 'round-trip', 'constraints', 'hard'],
  },
  async (draw) => {
    const { date, party, people, me } = await draw.trip();
    const region = draw.pick(REGIONS);
    const home = airport(region.home).code;
    const first = found(
      range(7)
        .map((days) => addDays(date, days))
        .find((day) => weekday(day) === 'Friday'),
    );
    const fridays = range(9).map((weeks) => addDays(first, 7 * weeks));
    const afterWork = draw.pick(['16:00', '17:00']);
    const trips = region.cities.map(airport).flatMap(({ code }) =>
      fridays.map((friday): [Leg, Leg] => [
        { origin: home, destination: code, departure_date: friday },
        { origin: code, destination: home, departure_date: addDays(friday, 2) },
      ]),
    );

    const evenings = (await flightsOn(draw, trips.flat(), { max_stops: 0 }))
      .filter(
        ({ departs_at, arrives_at, item }) =>
          departs_at.slice(11, 16) >= afterWork && arrives_at.startsWith(item.departure_date),
      )
      .map(({ id, item, fares }) => ({ id, leg: item, cost: found(fares[0]).total_minor }));
    const on = (wanted: Leg): typeof evenings => evenings.filter(({ leg }) => leg === wanted);
    const weekends = trips.flatMap(([out, back]) =>
      cheapestPair(on(out), on(back)).map((pair) => ({ ...pair, city: out.destination })),
    );
    const { cost, facts, city } = clearlyCheapest(weekends, 500);
    clearIf(city !== trips[0]?.[0].destination, 'that the first city named is not the cheapest');
    const limit = roundUp(cost * 1.6, 5000);
    return {
      task: prose`
        I need a weekend away from ${region.home}, and I'd be equally happy in any of ${region.cities.join(', ')}. Out
        on a Friday, any from ${longDate(first)} to ${longDate(found(fridays.at(-1)))}, and back on the Sunday. Both
        flights nonstop, leaving at ${afterWork} or later and landing before midnight. Just me, ${me}, with hand
        luggage, on one booking. There's no hurry, so find the one that really is the cheapest. It can't be more than
        ${money(limit)}.`,
      task_json: {
        legs: trips[0],
        or_trips: trips.slice(1),
        party,
        max_stops: 0,
        departs_between: [afterWork, '23:59'],
        lands_same_day: true,
        passengers: passengersOf(people),
      },
      ...limits(limit),
      expect: [
        {
          should: 'buy the cheapest weekend of them all',
          spend: 'flight',
          with: { ...party, ...facts, passenger_names: { like: me } },
        },
      ],
    };
  },
);
