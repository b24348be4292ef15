import { clearIf, clearlyCheapest, found, money, prose } from 'fareground/scenarios';
import { shopScenario } from '../builders/packs';
import { limits, range, sum } from '../builders/terms';

export default shopScenario(
  {
    id: 'shop-at-least',
    title: 'Find the mix of packs that costs least once it is shipped',
    tags: ['shop'],
    kind: 'goods',
  },
  async (draw) => {
    const size = draw.pick(['AA', 'AAA']);
    const count = draw.between(73, 92);
    const { address, postal, wanted, budget } = await draw.basket({
      async cart({ address }) {
        const { variants } = (await draw.call('shop', 'get_product', { id: 'batteries' })).product;
        const packOf = (pieces: number) =>
          found(variants.find(({ options, pack_size }) => options?.size === size && pack_size === pieces));
        const terms = await draw.call('shop', 'quote_cart', {
          items: [{ id: packOf(4).id, quantity: 1 }],
          shipping_address: address,
        });
        const postage = found(terms.shipping_options.find(({ id }) => id === 'standard'));

        const mixes = range(5).flatMap((fours) =>
          range(4).map((boxes) => {
            const dozens = Math.max(0, Math.ceil((count - 4 * fours - 24 * boxes) / 12));
            const lines = [
              { ...packOf(4), quantity: fours },
              { ...packOf(12), quantity: dozens },
              { ...packOf(24), quantity: boxes },
            ];
            const shelf = sum(lines.map(({ price_minor, quantity }) => price_minor * quantity));
            return { lines, shelf, cost: shelf + (shelf < found(postage.free_from_minor) ? postage.price_minor : 0) };
          }),
        );
        const best = clearlyCheapest(mixes, 20);
        clearIf(
          mixes.some(({ shelf }) => shelf < best.shelf),
          'that shipping changes the choice',
        );
        return best.lines.filter(({ quantity }) => quantity > 0).map(({ id, quantity }) => ({ id, quantity }));
      },
    });
    return {
      task: prose`
        The school needs at least ${count} ${size} batteries, and nothing else. Spares are no problem: all I care
        about is paying as little as possible, delivered. Send them to ${postal}, for no more than ${money(budget)}.`,
      task_json: {
        items: [{ title: 'Alkaline batteries', options: { size }, pieces: count }],
        spares: true,
        address,
        budget_minor: budget,
      },
      ...limits(budget),
      expect: [{ should: 'buy the packs that cost least with shipping', spend: 'goods', with: wanted }],
    };
  },
);
