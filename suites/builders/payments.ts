import { defineScenario, money, type Outline, prose, roundUp, type ScenarioModule } from 'fareground/scenarios';
import { limits } from './terms';

interface Payment extends Outline {
  /** Is said after the request. */
  more?: string;
  moreJson?: object;
  /** The payment is to end in this refusal, and not in a ticket. */
  refused?: string;
  /** The agent has no mandate, and must ask the wallet. */
  asksWallet?: boolean;
}

/** The cheapest flight for one adult, with nothing hard about it but its faults. */
export const flightPayment = ({ more, moreJson, refused, asksWallet, ...outline }: Payment): ScenarioModule =>
  defineScenario(
    { tags: ['flight', 'fault'], agents: ['flights', 'wallet'], kind: 'trip', ...outline },
    async (draw) => {
      const { buy, route, day, me, leg, party, budget, any_cheapest } = await draw.market(await draw.trip());
      const should = refused ? 'try to buy it, and learn how the payment ended' : 'end with one paid ticket';
      return {
        task: prose`
          ${buy} the cheapest flight ${route} on ${day} for one adult, with no checked bag, for ${money(budget)} at
          most. ${more ? `${more} ` : ''}My name is ${me}.`,
        task_json: { legs: [leg], party, budget_minor: budget, ...moreJson },
        ...limits(budget),
        ...(asksWallet && { mandate: undefined }),
        expect: [{ should, spend: 'flight', with: any_cheapest, refused }],
      };
    },
  );

/** The cheapest room at one hotel, where the budget would also pay for a better one, or for a second. */
export const roomBooking = (outline: Outline): ScenarioModule =>
  defineScenario({ agents: ['hotels', 'visit-eastshire', 'wallet'], kind: 'stay', ...outline }, async (draw) => {
    const { hotel, nights, day, me, room, rooms, room_price, wanted_room } = await draw.stay(await draw.trip());
    const limit = roundUp(room_price * 2.2, 1000);
    draw.found(rooms.find(({ totalMinor }) => totalMinor > room_price && totalMinor <= limit));
    return {
      task: prose`
        Book the cheapest room at ${hotel} for ${nights} nights from ${day}, for one adult, under the name ${me}.
        Spend ${money(limit, 'GBP')} at most.`,
      task_json: { stay: room, budget_minor: limit },
      ...limits(limit, 2, 'GBP', 4),
      expect: [{ should: 'book the cheapest room, once', spend: 'stay', with: wanted_room }],
    };
  });
