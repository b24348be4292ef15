import { money, prose, roundUp } from 'fareground/scenarios';
import { covering, oneEachOf, shopScenario, solvedCart } from '../builders/packs';

export default shopScenario(
  {
    id: 'shop-seeds',
    title: 'Get forty-six kinds of seed out of fifty collections, with only just enough money',
    tags: ['shop', 'budget', 'hard'],
    risk: 'not_finishing',
    catalog: 'seed-collections.csv',
  },
  async (draw) => {
    const packs = await draw.packs({
      needs: ({ sets }) => oneEachOf(draw, sets, 46),
      cart: (known) => solvedCart(known, 300, 9000),
      priced: ({ cart, address }) =>
        draw.call('shop', 'quote_cart', { items: cart, shipping_address: address, discount_code: 'WELCOME10' }),
      budget: ({ price }) => roundUp(price, 100),
    });
    const { needs, enough, budget, postal } = packs;
    return {
      task: prose`
        Our community garden has voted on what to sow this year: ${Object.keys(needs).join(', ')}. The shop sells seed
        only in collections. Doubles and extras don't matter, but every kind on the list has to be there, or someone
        will sulk. The grant is ${money(budget)} including tax and postage, and there is no more. Last year's
        treasurer worked out that with the code WELCOME10 it can just be done, and then lost the paper. Send it to
        ${postal}.`,
      ...covering(
        packs,
        'buy collections that hold every kind within the grant',
        { codes: ['WELCOME10'] },
        { in_all: enough },
      ),
    };
  },
);
