// The package's entry "fareground/scenarios": all that a scenario module needs, without the server.

export type { Pattern } from '@/lib/scenarios/match';
export type { ScenarioInput } from '@/lib/scenarios/schema';
export { type Drawn, defineScenario, type Outline, type ScenarioContext, type ScenarioModule } from './define';
export * from './helpers';
export { cheapestMix, isHardMix, type Mix } from './mix';
export {
  atLeast,
  type Basket,
  type CartLine,
  type Counts,
  heldBy,
  inWords,
  type Pack,
  type Packs,
} from './shared/shopping';
export type { Family } from './shared/steps';
export {
  type Airport,
  airport,
  type Flight,
  flightsOn,
  type Later,
  type Leg,
  type Market,
  type Offer,
  type Stay,
  type Trip,
} from './shared/travel';
