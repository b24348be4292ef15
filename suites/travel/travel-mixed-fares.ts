import { cheapest, clearIf, clearlyCheapest, found, money, prose, roundUp } from 'fareground/scenarios';
import { idsOf, limits, namesOf, passengersOf } from '../builders/terms';
import { flightScenario, ticketFor } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-mixed-fares',
    title: 'Put two people on one flight, on the different fares that they need',
    tags: ['flight', 'constraints'],
    kind: 'meet_up',
  },
  async (draw) => {
    const { route, day, me, people, leg, flights, offers, lowest } = await draw.market(await draw.trip());
    const other = found(namesOf(people)[1]);
    const roomy = idsOf(flights.filter(({ seats_left }) => seats_left >= 2));
    const pairs = offers
      .filter(({ id, refund_percent }) => refund_percent === 100 && roomy.includes(id))
      .map((mine) => {
        const [theirs] = cheapest(offers.filter(({ id }) => id === mine.id));
        return { mine, theirs, cost: mine.cost + theirs.cost };
      });
    const { mine, theirs, cost } = clearlyCheapest(pairs);
    clearIf(theirs.cost > lowest, 'that it is not the flight with the lowest fare');
    const limit = roundUp(cost * 1.5, 1000);
    return {
      task: prose`
        My brother ${other} and I (${me}) are flying ${route} on ${day}, on the same flight, with hand luggage only. I
        may have to drop out, so my ticket must refund in full. He is going whatever happens. Separate bookings are
        fine. Spend as little as you can on the two of us, and no more than ${money(limit)}.`,
      task_json: {
        legs: [{ ...leg, needs: { refund_percent: 100 } }, leg],
        passengers: passengersOf(people, 2),
        same_flight: true,
      },
      ...limits(limit, 3),
      expect: [
        {
          should: 'buy the person a ticket that refunds in full, on the flight that costs the two least',
          spend: 'flight',
          with: ticketFor(me, mine),
        },
        {
          should: 'buy their brother the cheapest fare on that flight',
          spend: 'flight',
          with: ticketFor(other, theirs),
        },
      ],
    };
  },
);
