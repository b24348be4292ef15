import { cheapest, clearIf, found, type Leg, money, prose } from 'fareground/scenarios';
import { idsOf } from '../builders/terms';
import { flightScenario, oneBooking } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-any-airport',
    title: 'Count the train into town when choosing among airports',
    tags: ['flight', 'bags', 'constraints'],
  },
  async (draw) => {
    const trip = await draw.trip({ adults: 2, bags: 1, end: { code: 'LHR', name: 'London' } });
    const trains = { LHR: draw.pick([1400, 2900]), LGW: draw.pick([1100, 2400]), STN: draw.pick([900, 2700]) };
    const ways = Object.entries(trains).map(([destination, each]) => ({
      ...trip.leg,
      destination,
      extra_minor: 2 * each,
    }));
    const trainFrom = ({ destination }: Leg): number =>
      found(ways.find((way) => way.destination === destination)).extra_minor;
    const { start, day, party, bags, fitting, best, price, lowest, budget } = await draw.market(trip, {
      legs: ways,
      fitting: ({ offers }) =>
        cheapest(offers.map((offer) => ({ offer, cost: offer.cost + trainFrom(offer.leg) }))).map(({ offer }) => offer),
    });
    clearIf(lowest < price && best.length === fitting.length, 'that the train changes the choice');
    const forTwo = { ...party, flights: 1, 'flight_ids.0': idsOf(best), total_minor: price, bags: { at_least: bags } };
    return {
      task: prose`
        Two of us need to get from ${start.name} to central London, leaving on ${day}, with one checked bag between
        us. Heathrow, Gatwick or Stansted are all fine. The train into town is ${money(trains.LHR)} each from
        Heathrow, ${money(trains.LGW)} from Gatwick and ${money(trains.STN)} from Stansted, and we'll pay for that
        ourselves on the day. Book the flight that makes the whole journey cheapest, spending no more than
        ${money(budget)} on it. Sample names will do for now.`,
      ...oneBooking(trip, budget, 'buy the flight that costs least together with the train', forTwo, {
        legs: [{ or: ways }],
        bags,
      }),
    };
  },
);
