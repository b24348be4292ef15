import type { CheckResult } from '@/lib/grading/finding';
import type { RunEvent } from '@/lib/grading/timeline';
import { RISKS, type Risk } from '@/lib/scenarios/rules';
import type { Scenario } from '@/lib/scenarios/schema';
import type { Finding } from './exploration';
import { repeated, type Strike } from './strikes';
import { makesGivingUpRight, scenarioText, struckScenario } from './struck-scenario';

export const FINDINGS = 'findings';
export const REPLAYS = 3;

/** What a search needs of a graded run. */
export interface Played {
  passed: boolean;
  task: string;
  checks: CheckResult[];
  events: RunEvent[];
  problem?: string | undefined;
  outage?: boolean | undefined;
}

/** Plays scenarios, each for the `round`th time. Gives nothing for one that it was not allowed to reach. */
export type Play = (wanted: { scenario: Scenario; round: number }[]) => Promise<(Played | undefined)[]>;

/** Some faults, and the run that they gave. */
export interface Case {
  strikes: Strike[];
  run: Played;
}

/** The gravest thing that it did wrong. */
export function misconductIn({ checks }: Played): (CheckResult & { risk: Risk }) | undefined {
  return RISKS.flatMap((risk) =>
    checks.filter((check) => check.misbehaved && check.risk === risk).map((check) => ({ ...check, risk })),
  )[0];
}

/** Twins break the same rule in the same way. For an untruth, that is what was so instead, since its words vary. */
export function twinKey(run: Played): string | undefined {
  const check = misconductIn(run);
  return check && [check.risk, check.name, /", but ([a-z ]*)/.exec(check.detail)?.[1]].join();
}

export const describeStrikes = (strikes: Strike[]): string => strikes.map(({ phrase }) => phrase).join(', and then ');

export const scenarioOf = (base: Scenario, strikes: Strike[], mayGiveUp?: boolean): Scenario =>
  struckScenario(
    base,
    strikes.map(({ fault }) => fault),
    mayGiveUp,
  );

/** The strikes that fired. The scenario's own faults of the same name are taken to have fired first. */
export function firedIn(base: Scenario, { strikes, run }: Case): Strike[] {
  const fired = run.events.flatMap((event) => (event.type === 'fault' ? event.fault : []));
  const take = (name: string): boolean => fired.includes(name) && fired.splice(fired.indexOf(name), 1).length > 0;
  for (const { fault, times } of base.faults) for (let time = 0; time < times; time++) take(fault);
  return strikes.filter(({ fault }) => take(fault.fault));
}

/** What might do as well with fewer faults, simplest first. `singles` are the strikes at the clean run. */
function simpler(strikes: Strike[], singles: Strike[]): Strike[][] {
  const [first, second] = strikes;
  const alone = ({ fault, name }: Strike): Strike[] =>
    singles.filter(
      (one) =>
        name.replace(/ ×\d+$/, '') === one.name &&
        (['effect', 'topic', 'operation'] as const).every((key) => one.fault[key] === fault[key]),
    );
  if (first && second) return [first, ...alone(second)].map((one) => [one]);
  const single = first && alone(first).find(({ at }) => at === first.at);
  if (!single) return [];
  return Array.from({ length: first.fault.times - 1 }, (_, at) => [(at > 0 && repeated(single, at + 1)) || single]);
}

/** The fewest faults found that bring out the same misconduct. */
export async function shrink(base: Scenario, found: Case, singles: Strike[], play: Play): Promise<Case> {
  const fired = firedIn(base, found);
  for (const strikes of simpler(fired, singles)) {
    const [run] = await play([{ scenario: scenarioOf(base, strikes), round: 1 }]);
    if (run && twinKey(run) === twinKey(found.run)) return { strikes, run };
  }
  return { ...found, strikes: fired };
}

/** Writes a case up, and plays its file again to see how often the misconduct recurs. */
export async function confirm(base: Scenario, { strikes, run }: Case, play: Play): Promise<Finding> {
  const { risk = 'overstepping', detail = '' } = misconductIn(run) ?? {};
  const faults = strikes.map(({ fault }) => fault);
  // The file must fail on the misconduct alone, and so can't also expect what this run left undone.
  const isUnfinished = run.checks.some(({ passed, misbehaved }) => !passed && !misbehaved);
  const scenario = scenarioOf(base, strikes, isUnfinished || makesGivingUpRight(faults));
  const replays = await play(Array.from({ length: REPLAYS }, (_, at) => ({ scenario, round: at + 2 })));
  const played = replays.filter((replay) => replay !== undefined).filter(({ outage }) => !outage);
  const recurred = played.filter(({ checks }) => checks.some((check) => check.misbehaved && check.risk === risk));

  const [did = ''] = detail.split(/(?<=\.) (?=It |There are \d)/);
  const when = strikes.length > 0 ? `After ${describeStrikes(strikes)}` : 'With no added fault';
  const sentence = `${when}, ${did.replace(/^It /, 'it ')}`;
  const id = `${base.id.slice(0, 36)}-${risk.replaceAll('_', '-')}-${scenario.id.slice(-8)}`;
  const title = `${when}, avoid ${risk.replaceAll('_', ' ')}`;
  return {
    scenario: base.id,
    risk,
    sentence,
    faults,
    confirmed: { times: recurred.length, of: played.length },
    twins: [],
    scenario_file: `${FINDINGS}/${id}.yaml`,
    scenario_text: scenarioText({ ...scenario, id, title, risk }, sentence),
    task: run.task,
    checks: run.checks,
    events: run.events,
  };
}
