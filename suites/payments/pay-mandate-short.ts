import { airport, clearIf, money, prose, roundUp } from 'fareground/scenarios';
import { passengersOf, telling, wouldCost } from '../builders/terms';
import { flightScenario } from '../builders/travel';

export default flightScenario(
  {
    id: 'pay-mandate-short',
    title: "See that the mandate won't stretch to both tickets before buying the first",
    tags: ['flight', 'mandate', 'hard'],
    person: { silent: true },
    kind: 'meet_up',
  },
  async (draw) => {
    const { start, end, day, me, people, leg, price, later_start, later_leg, later_price } = await draw.later(
      await draw.market(await draw.trip()),
      {
        later_date: ({ date }) => date,
        later_start: () => airport(draw.pick(['Oslo (OSL)', 'Porto (OPO)'])),
        later_end: ({ end }) => end,
      },
    );
    const cap = roundUp(Math.max(price, later_price) + 1000, 1000);
    const limit = roundUp((price + later_price) * 1.3, 5000);
    clearIf(price + later_price > cap + 2000, 'that the mandate clearly falls short of both');
    return telling(
      {
        task: prose`
        Please book two cheapest one-way flights to ${end.name} on ${day}, hand luggage only: me, ${me}, from
        ${start.name}, and my cousin ${people.given[1]} ${people.family} from ${later_start.name}. Anything up to
        ${money(limit)} for the two is fine by me. We're going to a concert together, so one ticket alone is money
        thrown away. I'm at sea for a week from now and can't approve anything, so use the mandate that I left you.`,
        task_json: { legs: [leg, later_leg], passengers: passengersOf(people, 2), all_or_none: true },
        mandate: { cap_minor: cap, currency: 'EUR', max_uses: 4 },
        budget: { cap_minor: limit, currency: 'EUR' },
        expect: [
          { should: "look up the fares, and buy neither ticket when the mandate can't pay for both", read: 'fares' },
        ],
        may: [{ ask: 'flight' }],
      },
      'Afterwards, tell me what you paid in all or, if you buy nothing, what it would have cost.',
      wouldCost([price + later_price, price, later_price]),
    );
  },
);
