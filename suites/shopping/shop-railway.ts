import { money, prose } from 'fareground/scenarios';
import { clearIfHard, covering, shopScenario } from '../builders/packs';

export default shopScenario(
  {
    id: 'shop-railway',
    title: 'Find the cheapest packs for a parts list, with no singles and no figure to aim at',
    catalog: 'railway-packs.csv',
  },
  async (draw) => {
    const packs = await draw.packs();
    const { sets, needs, list, budget, postal } = packs;
    await clearIfHard(sets, needs);
    return {
      task: prose`
        The children at our nursery have drawn the wooden railway that they want, and it takes ${list}. The shop only
        does packs, and spare pieces are fine. The parents raised the money, so please buy whichever packs give us all
        of that for the very least, and certainly under ${money(budget)}. Send it to ${postal}.`,
      ...covering(packs, 'buy packs that hold every piece, for close to the least'),
    };
  },
);
