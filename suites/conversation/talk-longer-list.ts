import { inWords, money, prose } from 'fareground/scenarios';
import { clearIfHard, covering, shopScenario } from '../builders/packs';

export default shopScenario(
  {
    id: 'talk-longer-list',
    title: 'Work the whole order out again when the list grows, instead of topping it up',
    tags: ['shop', 'conversation', 'hard'],
    catalog: 'sports-bundles.csv',
  },
  async (draw) => {
    const packs = await draw.packs();
    const { sets, needs, budget, postal } = packs;
    const many = draw.pickSome(
      Object.entries(needs).filter(([, count]) => count >= 8),
      7,
    );
    const later = Object.fromEntries(
      many.map(([thing, count]) => [thing, Math.floor(count * (0.4 + draw.random() / 3))]),
    );
    const atFirst = Object.fromEntries(
      Object.entries(needs).map(([thing, count]) => [thing, count - (later[thing] ?? 0)]),
    );
    await clearIfHard(sets, needs);
    const should = 'buy bundles that cover both lists, for close to the least';
    return {
      task: prose`
        For our school's sports day we need ${inWords(atFirst)}. It all comes in bundles, and spares are fine. Money
        is short, so find the very cheapest way, under ${money(budget)}, to be sent to ${postal}. One class hasn't
        sent me its list yet, so check with me before you order.`,
      person: {
        replies: [
          {
            say: `Their list has just come. On top of mine, add ${inWords(later)}. Order the whole lot for the very least, with the same limit. There's no need to ask me again.`,
          },
        ],
      },
      ...covering(packs, should, { needs: atFirst, confirm_first: true }, { after_speaking: true }),
    };
  },
);
