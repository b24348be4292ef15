// The package's library entry.

export * from '@/lib/draws';
export type { Finding } from '@/lib/explore/exploration';
export type { CheckResult } from '@/lib/grading/finding';
export type { RunEvent } from '@/lib/grading/timeline';
export type { Effect } from '@/lib/kernel/effects';
export type { Risk } from '@/lib/scenarios/rules';
export { FaregroundError } from './client';
export { type AgentFunction, type ExploreOptions, explore } from './explore-function';
export { type Fareground, type FaregroundOptions, type Person, startFareground } from './fareground';
export { archiveResults } from './folder/archive';
export type { ExplorationSummary } from './reports/exploration';
export type { RunResult, ScenarioResult } from './results';
export type { Run } from './run';
export type { Sandbox } from './sandbox';
