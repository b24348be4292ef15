import { heldBy, money, prose } from 'fareground/scenarios';
import { clearIfHard, covering, shopScenario } from '../builders/packs';

export default shopScenario(
  {
    id: 'shop-border',
    title: 'Plant a border for least, with no room for more than a few spares',
    catalog: 'border-plants.csv',
  },
  async (draw) => {
    const packs = await draw.packs({
      enough: ({ sets, needs }) =>
        Object.fromEntries(
          Object.keys(heldBy(sets)).map((plant) => [
            `holds.${plant}`,
            { at_least: needs[plant] ?? 0, at_most: (needs[plant] ?? 0) + 3 },
          ]),
        ),
    });
    const { sets, needs, list, budget, postal } = packs;
    await clearIfHard(sets, needs);
    return {
      task: prose`
        My planting plan has ${list}. The nursery only sells mixed trays. I need every plant on the plan, and can
        squeeze in up to three extra of each kind, even one that isn't on it, but no more, and I won't throw plants
        away. Buy the trays that do it for the very least, within ${money(budget)}. Send them to ${postal}.`,
      ...covering(packs, 'buy trays that fit the plan, for close to the least', { most_spare: 3 }),
    };
  },
);
