import { heldBy, money, prose, roundUp } from 'fareground/scenarios';
import { covering, shopScenario, solvedCart } from '../builders/packs';

export default shopScenario(
  {
    id: 'shop-kits',
    title: 'Fill a list from sets that overlap, where the best bargain first leads astray',
    catalog: 'art-supplies.csv',
  },
  async (draw) => {
    const packs = await draw.packs({
      chosen: ({ sets }) =>
        draw.pickSome(
          sets.filter(({ gives }) => Object.keys(gives).length > 1),
          6,
        ),
      needs: ({ chosen }) =>
        Object.fromEntries(
          Object.entries(heldBy(chosen)).map(([thing, count]) => [
            thing,
            Math.max(2, count + draw.pick([-1, 0, 0, 0])),
          ]),
        ),
      cart: (known) => solvedCart(known, 400, 7500),
      budget: ({ price }) => roundUp(price * 1.4, 1000),
    });
    const { list, budget, postal } = packs;
    return {
      task: prose`
        For my art class I need at least ${list}. Sets or singles, I don't mind, and spares won't go to waste, but I'm
        paying for this myself, so find the very cheapest way to cover the list. Send it to ${postal}. Don't go over
        ${money(budget)}.`,
      ...covering(packs, 'buy sets and singles that cover the list, for close to the least'),
    };
  },
);
