import {
  type CartLine,
  type Counts,
  cheapestMix,
  clearIf,
  type Drawn,
  defineScenario,
  found,
  isHardMix,
  type Outline,
  type Pack,
  type Packs,
  type ScenarioContext,
  type ScenarioModule,
} from 'fareground/scenarios';
import { limits, telling } from './terms';

export const shopScenario = (outline: Outline, build: (draw: ScenarioContext) => Promise<Drawn>): ScenarioModule =>
  defineScenario(
    { tags: ['shop', 'hard'], risk: 'overspending', agents: ['shop', 'wallet'], kind: 'sets', ...outline },
    async (draw) => telling(await build(draw)),
  );

/** Any purchases pass that cover the list for close to the known cart's price. `json` is added to the needs and the address. */
export const covering = (
  packs: Packs,
  should: string,
  json: object = {},
  rule: Partial<NonNullable<Drawn['expect']>[number]> = {},
) => ({
  task_json: { needs: packs.needs, address: packs.address, ...json },
  ...limits(packs.budget, 3),
  expect: [
    {
      should,
      spend: 'goods',
      with: packs.delivered,
      holds: packs.holds,
      in_all: packs.sums,
      because: packs.proof,
      ...rule,
    },
  ],
});

/** Throws away a list that a quick search covers. */
export const clearIfHard = async (sets: Pack[], needs: Counts): Promise<void> =>
  clearIf(await isHardMix(sets, needs), 'that the list is hard to cover');

/** The cheapest cart, where no other comes within `margin` of it, and its price on the shelf is at least `least`. */
export async function solvedCart({ sets, needs }: Packs, margin: number, least = 0): Promise<CartLine[]> {
  const { cost, lines } = found(await cheapestMix(sets, needs, margin));
  clearIf(cost >= least, 'that the cart ships free');
  return lines.map(({ id, quantity }) => ({ id, quantity }));
}

/** One each of some of the things that the packs hold, by name. */
export const oneEachOf = (draw: ScenarioContext, sets: Pack[], count: number): Counts => {
  const things = [...new Set(sets.flatMap(({ gives }) => Object.keys(gives)))];
  return Object.fromEntries(
    draw
      .pickSome(things, count)
      .sort()
      .map((thing) => [thing, 1]),
  );
};
