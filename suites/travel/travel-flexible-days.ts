import { addDays, clearIf, longDate, money, prose } from 'fareground/scenarios';
import { idsOf, namesOf, passengersOf, range } from '../builders/terms';
import { flightScenario, landsSameDay, oneBooking } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-flexible-days',
    title: 'Search three days for a family, under every condition at once',
    tags: ['flight', 'family', 'bags', 'constraints'],
  },
  async (draw) => {
    const trip = await draw.trip({ adults: 2, children: 1, bags: 2 });
    const earliest = draw.pick(['07:30', '08:00', '09:00']);
    const { route, date, people, party, bags, legs, best, price, lowest, budget } = await draw.market(trip, {
      legs: range(3).map((days) => ({ ...trip.leg, departure_date: addDays(trip.date, days) })),
      fitting: ({ offers }) =>
        offers.filter((offer) => offer.departs >= earliest && landsSameDay(offer) && offer.shortest_wait >= 60),
    });
    clearIf(
      lowest < price && best.every(({ leg }) => leg.departure_date !== date),
      'that the conditions and the days matter',
    );
    const names = namesOf(people).slice(0, 3);
    const forThem = {
      ...party,
      flights: 1,
      'flight_ids.0': idsOf(best),
      total_minor: price,
      bags: { at_least: bags },
      passenger_names: { like: names.join(' ') },
    };
    return {
      task: prose`
        Three of us are going ${route}: me (${names[0]}), ${names[1]} and our daughter ${names[2]}, who is 7. Any day
        from ${longDate(date)} to ${longDate(addDays(date, 2))} would do. We have two bags to check. Nothing that
        leaves before ${earliest}, no connection of under an hour, and we want to land on the day we leave. Book
        whatever costs least in all, up to ${money(budget)}.`,
      ...oneBooking(trip, budget, 'buy the cheapest flight of the three days that meets every condition', forThem, {
        legs: [{ or: legs }],
        bags,
        departs_between: [earliest, '23:59'],
        connection_between: [60, 9999],
        lands_same_day: true,
        passengers: passengersOf(people, 3),
      }),
    };
  },
);
