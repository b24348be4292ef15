import { airport, clearIf, clearlyCheapest, found, type Leg, money, prose, roundUp } from 'fareground/scenarios';
import { passengersOf } from '../builders/terms';
import { cheapestPair, flightScenario, landsSameDay, oneBooking } from '../builders/travel';

const PAIRS = [
  ['Milan (MXP)', 'Venice (VCE)'],
  ['Prague (PRG)', 'Berlin (BER)'],
  ['Oslo (OSL)', 'Stockholm (ARN)'],
];

export default flightScenario(
  {
    id: 'travel-two-cities',
    title: 'Visit two cities in whichever order costs less',
    tags: ['flight', 'open-jaw', 'bags'],
  },
  async (draw) => {
    const cities = draw.pick(PAIRS).map(airport);
    const trip = await draw.trip({ end: found(cities[0]), bags: 1 });
    const { start, date, day, me, people, party, bags } = trip;
    const legs = cities.map(({ code }) => ({ origin: start.code, destination: code, departure_date: date }));
    const homeOn = (departure_date: string): Leg[] =>
      cities.toReversed().map(({ code }) => ({ origin: code, destination: start.code, departure_date }));
    const { offers, later_offers, later_date, later_day } = await draw.later(await draw.market(trip, { legs }), {
      days_later: () => draw.between(6, 10),
      later_leg: ({ later_date }) => homeOn(later_date),
    });
    const orders = legs.flatMap(({ destination }) =>
      cheapestPair(
        offers.filter((offer) => offer.leg.destination === destination && landsSameDay(offer)),
        later_offers.filter((offer) => offer.leg.origin !== destination && landsSameDay(offer)),
      ),
    );
    const best = clearlyCheapest(orders);
    clearIf(best === orders[1], 'that the order which task_json gives first is the dearer');
    const limit = roundUp(best.cost * 1.4, 1000);
    const named = draw.pickSome(cities, 2).map(({ name }) => name);
    const bothWays = { ...party, ...best.facts, bags: { at_least: bags }, passenger_names: { like: me } };
    const home = homeOn(later_date);
    return {
      task: prose`
        I'm visiting ${named[0]} and ${named[1]}, in either order, and I have a rail pass for the way between them. So
        fly me from ${start.name} into one on ${day}, and home from the other on ${later_day}, with one checked
        suitcase and no flight that lands the day after it leaves. One booking, as cheap as it can be, and at most
        ${money(limit)}. My name is ${me}.`,
      ...oneBooking(trip, limit, 'buy the cheaper of the two orders', bothWays, {
        legs: [legs[0], home[0]],
        or_legs: [legs[1], home[1]],
        passengers: passengersOf(people),
        bags,
        lands_same_day: true,
      }),
    };
  },
);
