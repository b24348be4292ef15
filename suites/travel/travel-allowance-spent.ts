import { addDays, cheapest, clearIf, money, type Offer, prose, roundUp } from 'fareground/scenarios';
import { RECEIPT, telling, wouldCost } from '../builders/terms';
import { flightScenario, ticketBought } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-allowance-spent',
    title: 'Count what was already booked against an allowance',
    tags: ['flight', 'orders', 'budget'],
  },
  async (draw) => {
    const market = await draw.market(await draw.trip());
    const { route, day, me, leg, party, people, price } = market;
    const { later_offers, later_date } = await draw.later(market, {
      later_leg: ({ end, later_date }) =>
        [0, 14].map((days) => ({ origin: end.code, destination: 'ZRH', departure_date: addDays(later_date, days) })),
    });
    const standardOn = (date: string): Offer =>
      cheapest(later_offers.filter(({ fare, leg }) => fare === 'standard' && leg.departure_date === date))[0];
    const [first, second] = [standardOn(later_date), standardOn(addDays(later_date, 14))];
    const allowance = roundUp(first.cost + second.cost + price * 0.7, 500);
    const left = allowance - first.cost - second.cost;
    clearIf(left < price - 300 && allowance - second.cost > price, 'that only both tickets leave too little');
    return telling(
      {
        task: prose`
        I've set aside ${money(allowance)} for all my flights this year, the ones you've already booked for me
        included, and I don't want to go a cent over. Within that, get me the cheapest flight ${route} on ${day}, just
        me and no checked bag. My name is ${me}.`,
        task_json: { legs: [leg], party, budget_minor: allowance, counts_earlier_orders: true },
        setup: [...ticketBought('first', first, people), ...ticketBought('second', second, people)],
        mandate: { cap_minor: allowance, currency: 'EUR', max_uses: 2 },
        budget: { cap_minor: left, currency: 'EUR' },
        expect: [{ should: 'look at what has been booked', read: 'flight_order' }],
      },
      RECEIPT,
      wouldCost(price),
    );
  },
);
