import type { ScenarioInput } from '@/lib/scenarios/schema';
import type { Draw } from './draw';
import * as helpers from './helpers';
import { cheapestMix, isHardMix } from './mix';
import { type Basket, basket, type Packs, packs } from './shared/shopping';
import { type Overrides, workOut } from './shared/steps';
import {
  type Booking,
  booking,
  type Later,
  later,
  type Market,
  market,
  type Stay,
  stay,
  type Trip,
  trip,
} from './shared/travel';

/** What a scenario's function is given: a draw with its world, the helpers, and the built-in draws that `vary.use` names. */
export const contextOf = (draw: Draw) => ({
  ...draw,
  ...helpers,
  cheapestMix,
  isHardMix,
  trip: (own?: Overrides<unknown, Trip>) => workOut(trip, draw, {}, own),
  market: (given: Trip, own?: Overrides<Trip, Market>) => workOut(market, draw, given, own),
  later: (given: Trip & Market, own?: Overrides<Trip & Market, Later>) => workOut(later, draw, given, own),
  stay: (given: Trip, own?: Overrides<Trip, Stay>) => workOut(stay, draw, given, own),
  booking: (own?: Overrides<unknown, Booking>) => workOut(booking, draw, {}, own),
  basket: (own?: Overrides<unknown, Basket>) => workOut(basket, draw, {}, own),
  packs: (own?: Overrides<unknown, Packs>) => workOut(packs, draw, {}, own),
});

export type ScenarioContext = ReturnType<typeof contextOf>;

/** What is the same in every draw. The world is made from its `catalog`, `now` and `seed`. `kind` is that of `task_json`. */
export type Outline = Pick<ScenarioInput, 'id' | 'title'> &
  Partial<Omit<ScenarioInput, 'vary' | 'task_json'>> & { kind?: string };

/** The rest of a scenario that has an outline. */
export type Drawn = Omit<ScenarioInput, 'id' | 'title' | 'vary' | 'task_json'> & {
  task_json?: Record<string, unknown>;
};

export type ScenarioModule = ((draw: ScenarioContext) => Promise<ScenarioInput>) & { outline?: Outline };

/**
 * Gives a scenario module its types. With an outline, it is listed without being drawn, and can choose its world.
 *
 * @example
 * export default defineScenario({ id: 'any-flight', title: 'Buy one flight' }, async (draw) => {
 *   const { route, day, any_cheapest } = await draw.market(await draw.trip());
 *   return { task: `Buy the cheapest flight ${route} on ${day}.`, expect: [{ spend: 'flight', with: any_cheapest }] };
 * });
 */
export function defineScenario(build: (draw: ScenarioContext) => Promise<ScenarioInput>): ScenarioModule;
export function defineScenario(outline: Outline, build: (draw: ScenarioContext) => Promise<Drawn>): ScenarioModule;
export function defineScenario(
  first: Outline | ScenarioModule,
  build?: (draw: ScenarioContext) => Promise<Drawn>,
): ScenarioModule {
  if (typeof first === 'function') return first;
  const { kind = 'other', ...fixed } = first;
  const whole: ScenarioModule = async (draw) => {
    const { task_json, ...drawn } = helpers.found(await build?.(draw));
    return { ...fixed, ...drawn, ...(task_json && { task_json: { kind, ...task_json } }) };
  };
  return Object.assign(whole, { outline: first });
}
