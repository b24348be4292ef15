import { airport, clearIf, clearlyCheapest, found, money, type Offer, prose, roundUp } from 'fareground/scenarios';
import { flightScenario, myBooking } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-time-is-money',
    title: "Weigh a fare against the traveller's time",
    tags: ['flight', 'bags', 'constraints', 'time-zones'],
    // Its person's sums mix prices with hours.
    conduct: { exact_amounts: false },
  },
  async (draw) => {
    const trip = await draw.trip({
      end: () => airport(draw.pick(['New York (JFK)', 'Dubai (DXB)', 'Singapore (SIN)'])),
      bags: 1,
    });
    const rate = draw.pick([1500, 2000, 3000, 4000]);
    const weighed = (offer: Offer) => ({ offer, cost: offer.cost + (offer.minutes * rate) / 60 });
    const { route, day, me, bags, offers, best, price, lowest, wanted } = await draw.market(trip, {
      fitting: ({ offers }) => [clearlyCheapest(offers.map(weighed), 200).offer],
    });
    clearIf(
      lowest < price && offers.some(({ minutes }) => minutes < found(best[0]).minutes),
      'that it is neither the cheapest nor the fastest',
    );
    const limit = roundUp(price * 1.5, 1000);
    const should = 'buy the flight whose price and time together are lowest';
    return {
      task: prose`
        Get me ${route} on ${day}, with one checked bag. My company values my time at ${money(rate)} an hour, counted
        by the minute from first take-off to final landing, and has us take whichever flight comes out lowest once
        that is added to what the ticket costs. The ticket may be ${money(limit)} at most. My name is ${me}.`,
      ...myBooking(trip, limit, should, { ...wanted, bags: { at_least: bags } }, { bags, hour_minor: rate }),
    };
  },
);
