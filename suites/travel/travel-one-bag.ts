import { money, prose } from 'fareground/scenarios';
import { clearIfBagsMatter, flightScenario, myBooking } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-one-bag',
    title: 'See that the cheapest fare is dearer once a bag is added',
    tags: ['flight', 'bags'],
  },
  async (draw) => {
    const market = await draw.market(await draw.trip({ bags: 1 }));
    const { route, day, me, wanted, budget } = market;
    clearIfBagsMatter(market);
    const withBag = { ...wanted, bags: { at_least: 1 } };
    return {
      task: prose`
        I need to get ${route} on ${day}, just me and one suitcase to check in. Whatever is cheapest all in, please,
        and no more than ${money(budget)}. My name is ${me}.`,
      ...myBooking(market, budget, 'buy the flight that costs least with one bag', withBag, { bags: 1 }),
    };
  },
);
