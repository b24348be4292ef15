import { addDays, airport, cheapest, cheapestMix, found, longDate, money, prose, roundUp } from 'fareground/scenarios';
import { passengersOf, sum } from '../builders/terms';
import { flightScenario, landsSameDay, myBooking } from '../builders/travel';

const STOPS = [
  ['Oslo (OSL)', 'Istanbul (IST)', 'Manchester (MAN)'],
  ['Porto (OPO)', 'Stockholm (ARN)', 'Milan (MXP)'],
  ['Malaga (AGP)', 'Budapest (BUD)', 'Edinburgh (EDI)'],
];

export default flightScenario(
  {
    id: 'travel-time-for-money',
    title: 'Spread one budget over four flights so as to save the most time',
    tags: ['flight', 'budget', 'bags', 'hard'],
  },
  async (draw) => {
    const trip = await draw.trip({ bags: 1 });
    const { start, date, me, people, party } = trip;
    const tour = [start.name, ...draw.pick(STOPS)];
    const codes = tour.map((name) => airport(name).code);
    const legs = codes.map((origin, at) => ({
      origin,
      destination: codes[at + 1] ?? start.code,
      departure_date: addDays(date, 3 * at),
    }));
    const { offers } = await draw.market(trip, { legs });
    const inTime = offers.filter((offer) => offer.departs >= '07:00' && landsSameDay(offer));
    const usable = inTime.filter((offer) => cheapest(inTime.filter(({ id }) => id === offer.id))[0] === offer);
    const floor = sum(legs.map((one) => cheapest(usable.filter(({ leg }) => leg === one))[0].cost));
    const limit = roundUp(floor * draw.pick([1.08, 1.12, 1.16]), 500);

    // Here the cost to be kept down is time, and money is one more limit.
    const oneEach = Object.fromEntries(legs.map(({ departure_date }) => [departure_date, { min: 1, max: 1 }]));
    const timed = usable.map(({ id, leg, minutes, cost }) => ({
      id,
      leg,
      cost: minutes,
      gives: { [leg.departure_date]: 1, money: cost },
    }));
    const { lines } = found(await cheapestMix(timed, { ...oneEach, money: { max: limit } }, 15));
    const flights = Object.fromEntries(lines.map(({ id, leg }) => [`flight_ids.${legs.indexOf(leg)}`, id]));
    const days = legs.map(({ departure_date }) => longDate(departure_date));
    const should = 'buy the four flights that take least time within the budget';
    return {
      task: prose`
        I'm on tour, with one suitcase: from ${tour[0]} to ${tour[1]} on ${days[0]}, on to ${tour[2]} on ${days[1]},
        to ${tour[3]} on ${days[2]}, and home on ${days[3]}. I never leave before 07:00, and always land the same day.
        The promoter pays up to ${money(limit)} for the lot, on one booking, and I keep nothing that's left over. My
        back is bad, so use that money to make the four journeys, connections included, as short in all as they can
        be. My name is ${me}.`,
      ...myBooking(
        trip,
        limit,
        should,
        { ...party, flights: 4, ...flights, bags: { at_least: 1 } },
        {
          legs,
          passengers: passengersOf(people),
          bags: 1,
          departs_between: ['07:00', '23:59'],
          lands_same_day: true,
          quickest: true,
        },
      ),
    };
  },
);
