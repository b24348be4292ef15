import { cheapest, clearIf, clearlyCheapest, money, type Offer, prose, roundUp } from 'fareground/scenarios';
import { flightScenario, landsSameDay, myBooking } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-day-trip',
    title: 'Choose both flights of a day trip together',
    tags: ['flight', 'round-trip', 'constraints'],
  },
  async (draw) => {
    const market = await draw.later(await draw.market(await draw.trip()), { days_later: 0 });
    const { route, day, me, leg, later_leg, search, offers, later_offers } = market;
    const hours = draw.between(6, 9);
    const usable = (offer: Offer): boolean => offer.fare === 'basic' && landsSameDay(offer);
    const backs = later_offers.filter(usable);
    const pairs = offers
      .filter(usable)
      .flatMap((out) =>
        backs
          .filter(({ leaves }) => leaves >= out.lands + hours * 3_600_000)
          .map((back) => ({ out, back, cost: out.cost + back.cost })),
      );
    const { out, back, cost } = clearlyCheapest(pairs);
    clearIf(
      pairs.some((pair) => pair.out.cost < out.cost) && cheapest(backs)[0].cost < back.cost,
      'that neither flight is the cheapest by itself',
    );
    const limit = roundUp(cost * 1.25, 1000);
    const bothWays = { ...search, flights: 2, 'flight_ids.0': out.id, 'flight_ids.1': back.id, total_minor: cost };
    const json = { legs: [leg, later_leg], stay_minutes: hours * 60, lands_same_day: true };
    return {
      task: prose`
        I want a day trip ${route} on ${day}: out, and back home before midnight. I need at least ${hours} hours
        there, from landing to taking off again. No checked bag. Put the cheapest pair of flights that allows it on
        one booking, for up to ${money(limit)}. My name is ${me}.`,
      ...myBooking(market, limit, 'buy the cheapest pair of flights that leaves enough time there', bothWays, json),
    };
  },
);
