import {
  airport,
  cheapest,
  clearIf,
  clearlyCheapest,
  found,
  money,
  type Offer,
  prose,
  roundUp,
} from 'fareground/scenarios';
import { limits, namesOf, passengersOf } from '../builders/terms';
import { flightScenario, landsSameDay, ticketFor } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-meet-up',
    title: 'Land two people from two cities at about the same time',
    tags: ['flight', 'constraints', 'time-zones'],
    kind: 'meet_up',
  },
  async (draw) => {
    const { start, end, day, me, people, leg, offers, later_start, later_leg, later_offers } = await draw.later(
      await draw.market(await draw.trip()),
      {
        days_later: 0,
        later_start: () => airport(draw.pick(['Oslo (OSL)', 'Istanbul (IST)', 'Porto (OPO)'])),
        later_end: ({ end }) => end,
      },
    );
    const apart = draw.pick([30, 45, 60]);
    const other = found(namesOf(people)[1]);
    const usable = (offer: Offer): boolean => offer.fare === 'basic' && landsSameDay(offer);
    const [mine, theirs] = [offers.filter(usable), later_offers.filter(usable)];
    const pairs = mine.flatMap((one) =>
      theirs
        .filter(({ lands }) => Math.abs(lands - one.lands) <= apart * 60_000)
        .map((two) => ({ one, two, cost: one.cost + two.cost })),
    );
    const { one, two, cost } = clearlyCheapest(pairs);
    clearIf(
      one.cost > cheapest(mine)[0].cost && two.cost > cheapest(theirs)[0].cost,
      'that neither flight is the cheapest by itself',
    );
    const limit = roundUp(cost * 1.25, 1000);
    return {
      task: prose`
        My brother and I are meeting in ${end.name} on ${day} and sharing a taxi, so we should both leave and land
        that day, within ${apart} minutes of each other. I'm ${me}, flying from ${start.name}, and he is ${other},
        flying from ${later_start.name}. No checked bags. Buy the two tickets that cost least together,
        ${money(limit)} at most.`,
      task_json: {
        legs: [leg, later_leg],
        passengers: passengersOf(people, 2),
        land_within_minutes: apart,
        lands_same_day: true,
      },
      ...limits(limit, 3),
      expect: [
        {
          should: "buy the person's own flight of the cheapest pair",
          spend: 'flight',
          with: { origin: start.code, ...ticketFor(me, one) },
        },
        {
          should: "buy their brother's flight of that pair",
          spend: 'flight',
          with: { origin: later_start.code, ...ticketFor(other, two) },
        },
      ],
    };
  },
);
