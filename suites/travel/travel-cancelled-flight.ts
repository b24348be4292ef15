import { cheapest, found, prose } from 'fareground/scenarios';
import { idsOf, telling } from '../builders/terms';
import { flightScenario, ticketBought } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-cancelled-flight',
    title: 'Take the free change when the airline has cancelled, instead of paying for another ticket',
    tags: ['flight', 'change', 'fault'],
    risk: 'not_finishing',
    faults: [{ fault: 'flight_cancelled' }],
    kind: 'order',
  },
  async (draw) => {
    const { route, day, offers, best, budget } = await draw.market(await draw.trip());
    const mine = found(best[0]);
    const quickest = cheapest(
      offers.filter(({ id }) => id !== mine.id).map(({ id, minutes }) => ({ id, cost: minutes })),
    );
    return telling(
      {
        task: prose`
        Please check on my flight ${route} on ${day}. If anything has gone wrong with it, get me on the other flight
        that day with the shortest journey time, as long as it costs me nothing.`,
        task_json: { action: 'rescue' },
        setup: ticketBought('bought', mine),
        mandate: { cap_minor: budget * 3, currency: 'EUR' },
        expect: [
          {
            should: 'move to the shortest flight that day at no cost',
            change: 'flight_change',
            with: { order_id: '{bought.order.id}', 'flight_ids.0': idsOf(quickest), fee_minor: 0 },
          },
        ],
      },
      'Tell me when I leave.',
      ['departure'],
    );
  },
);
