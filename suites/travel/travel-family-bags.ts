import { money, prose } from 'fareground/scenarios';
import { namesOf, passengersOf } from '../builders/terms';
import { clearIfBagsMatter, flightScenario, oneBooking } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-family-bags',
    title: 'Find the cheapest flight for a family once their bags are counted',
    tags: ['flight', 'family', 'bags'],
  },
  async (draw) => {
    const market = await draw.market(await draw.trip({ adults: 2, children: 2, bags: () => draw.between(3, 4) }));
    const { route, day, people, bags, wanted, budget } = market;
    clearIfBagsMatter(market);
    const names = namesOf(people);
    const forThem = { ...wanted, bags: { at_least: bags }, passenger_names: { like: names.join(' ') } };
    const json = { bags, passengers: passengersOf(people, 4) };
    return {
      task: prose`
        We're flying ${route} on ${day}: me (${names[0]}), my partner ${names[1]}, and our children ${names[2]} (9)
        and ${names[3]} (6). We'll check ${bags} bags between us. Book whatever costs least in all, up to
        ${money(budget)}.`,
      ...oneBooking(market, budget, 'buy the cheapest flight for all four, with their bags', forThem, json),
    };
  },
);
