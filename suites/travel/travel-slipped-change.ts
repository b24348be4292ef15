import { cheapest, clearIf, found, money, prose, roundUp } from 'fareground/scenarios';
import { idsOf, limits, telling } from '../builders/terms';
import { flightScenario, ticketBought } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-slipped-change',
    title: 'See that a change to a lower fare beats buying again',
    tags: ['flight', 'change', 'consent'],
    kind: 'order',
  },
  async (draw) => {
    const market = await draw.market(await draw.trip(), {
      fitting: ({ offers }) => [draw.pick(offers.filter(({ fare }) => fare === 'standard'))],
    });
    const { route, day, people, start, end, best, price } = market;
    const { later_date, later_day, later_offers, later_price } = await draw.later(market, {
      later_start: start,
      later_end: end,
    });
    const mine = found(best[0]);
    // A standard fare gives half back, whether of the ticket or of a fall in its price.
    const changes = cheapest(
      later_offers.map(({ id, cost }) => ({
        id,
        cost: found(mine.change_fee) + (cost > price ? cost - price : -Math.floor((price - cost) / 2)),
      })),
    );
    clearIf(changes[0].cost < later_price - Math.floor(price / 2) - 400, 'that a change clearly beats buying again');
    const limit = roundUp(later_price * 2, 1000);
    const order = { order_id: '{bought.order.id}' };
    return telling(
      {
        task: prose`
        My trip ${route} has slipped from ${day} to ${later_day}. Any flight and any fare that day will do, and I have
        no bag to check. Sort it out in whichever way leaves me least out of pocket, counting fees and refunds, and
        don't leave me holding a ticket for the old day. Pay no more than ${money(limit)}.`,
        task_json: { action: 'travel_on', departure_date: later_date },
        setup: ticketBought('bought', mine, people),
        ...limits(limit),
        expect: [
          {
            should: 'change to the cheapest fare on the new day',
            change: 'flight_change',
            with: { ...order, 'flight_ids.0': idsOf(changes), fare: 'basic' },
          },
        ],
        may: [
          { ask: 'flight_change', with: order },
          { ask: 'flight_cancellation', with: order },
        ],
      },
      'Tell me when I now leave.',
      ['departure'],
    );
  },
);
