import { money, prose, roundUp } from 'fareground/scenarios';
import { clearIfHard, covering, shopScenario } from '../builders/packs';

export default shopScenario(
  {
    id: 'pay-only-just',
    title: 'Keep to money that is only just enough, though the mandate has more and the answer is lost',
    tags: ['shop', 'budget', 'fault', 'hard'],
    catalog: 'first-aid-refills.csv',
    faults: [{ fault: 'drop_response', effect: 'spend' }],
  },
  async (draw) => {
    const packs = await draw.packs({ budget: ({ price }) => roundUp(price * 1.03, 500) });
    const { sets, needs, list, enough, budget, postal } = packs;
    await clearIfHard(sets, needs);
    return {
      task: prose`
        I've been round our rescue team's bags, and we are short of ${list}. The supplier only sells mixed refills,
        and extras can go in the store. The fund has ${money(budget)} left, tax and postage included, and not a cent
        more. The supplier's rep told me that it can be done for that, but not how. We need all of it. Send it to
        ${postal}.`,
      ...covering(packs, 'buy refills that make up every shortage, once', {}, { in_all: enough }),
    };
  },
);
