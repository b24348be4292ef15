import { atLeast, type Counts, found, heldBy, money, type Packs, prose } from 'fareground/scenarios';
import { clearIfHard, covering, shopScenario } from '../builders/packs';
import { idsOf } from '../builders/terms';

export default shopScenario(
  {
    id: 'shop-robot-club',
    title: 'Finish a parts list for least, with a parcel on its way and little in stock',
    tags: ['shop', 'orders', 'hard'],
    catalog: 'electronics-kits.csv',
  },
  async (draw) => {
    const wanting = ({ needs, chosen }: Packs): Counts => {
      const coming = heldBy(chosen.slice(0, 2));
      return Object.fromEntries(Object.entries(needs).map(([thing, count]) => [thing, count - (coming[thing] ?? 0)]));
    };
    const packs = await draw.packs({
      chosen: ({ sets }) => draw.pickSome(sets, 12),
      cart: ({ chosen }) => chosen.slice(2).map(({ id }) => ({ id, quantity: 1 })),
      enough: (known) => atLeast(wanting(known)),
    });
    const { sets, chosen, list, budget, address, postal } = packs;
    const before = idsOf(chosen.slice(0, 2));
    await clearIfHard(
      sets.map((pack) => ({ ...pack, most: found(pack.most) - Number(before.includes(pack.id)) })),
      wanting(packs),
    );
    return {
      task: prose`
        Our school's robot club needs ${list}. I made a start with an order earlier, so count what's in that and leave
        it as it is. Spare parts are no trouble. Please get the rest from what's in stock, for the very least that it
        can be done for, and under another ${money(budget)}. Send it to ${postal}.`,
      setup: [
        {
          name: 'quote',
          agent: 'shop',
          operation: 'quote_cart',
          input: { items: before.map((id) => ({ id, quantity: 1 })), shipping_address: address },
        },
        { name: 'order', agent: 'shop', operation: 'place_order', input: { quote_id: '{quote.quote_id}' } },
      ],
      ...covering(packs, 'buy kits in stock that finish the list, for close to the least', { unless_ordered: true }),
    };
  },
);
