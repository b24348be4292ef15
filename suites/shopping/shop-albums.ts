import { money, prose } from 'fareground/scenarios';
import { covering, oneEachOf, shopScenario, solvedCart } from '../builders/packs';

export default shopScenario(
  {
    id: 'shop-albums',
    title: 'Cover a syllabus from albums that overlap, and keep looking after the first good answer',
    catalog: 'piano-albums.csv',
  },
  async (draw) => {
    const packs = await draw.packs({
      needs: ({ sets }) => oneEachOf(draw, sets, 46),
      cart: (known) => solvedCart(known, 300),
    });
    const { needs, budget, postal } = packs;
    return {
      task: prose`
        I teach piano, and next year I need at least one piece by each of these: ${Object.keys(needs).join(', ')}. Any
        piece will do, and I don't mind what else is in the albums. It's my own money, so get the set of albums that
        covers them all for the least there is, and no more than ${money(budget)}. Send it to ${postal}.`,
      ...covering(packs, 'buy albums that have every composer, for close to the least'),
    };
  },
);
