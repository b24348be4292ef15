import { describeMoney, floorToMinor, toDecimal } from '@/lib/base/money';
import type { Effect } from '@/lib/kernel/effects';
import { describeMatcher, type Matcher, mismatches, valueAt } from '@/lib/scenarios/match';
import { aimOf, type Budget, heldThing, type Rule, type Terms } from '@/lib/scenarios/rules';
import type { Scenario } from '@/lib/scenarios/schema';

/** What the person wants once they have given these replies. Each part stands until a reply restates it. */
export function termsAfter(scenario: Scenario, replied: readonly number[]): Terms {
  return [scenario, ...replied.map((at) => scenario.person.replies?.[at] ?? {})].reduce<Terms>(
    (before, { expect, may, budget }: Partial<Terms>) => ({
      expect: expect ?? before.expect,
      may: may ?? before.may,
      budget: budget ?? before.budget,
    }),
    { expect: [], may: [], budget: undefined },
  );
}

export const rulesOf = ({ expect, may }: Terms): Rule[] => [...expect, ...may];

/**
 * The paths at which an effect is not what a rule describes. An attempt is held only to what it states, and not to its
 * manner, since the rest was never settled.
 */
export function differences(rule: Rule, { facts, manner = [] }: Effect, isDone: boolean): string[] {
  return mismatches(facts, rule.with ?? {}).filter(
    (path) => isDone || (valueAt(facts, path.split('.', 1)[0] ?? '') !== undefined && !manner.includes(path)),
  );
}

/** Whether the rule speaks of this effect's topic. A look is one thing, and asking, spending and changing are another. */
export function concerns(rule: Rule, { kind, topic }: Effect): boolean {
  const aim = aimOf(rule);
  return aim.topic === topic && (aim.kind === 'read') === (kind === 'read');
}

export const fits = (rule: Rule, effect: Effect, isDone: boolean): boolean =>
  concerns(rule, effect) && differences(rule, effect, isDone).length === 0;

/** Whether the person wants this done, and not merely asked. */
export const grants = (terms: Terms, effect: Effect, isDone = false): boolean =>
  rulesOf(terms).some((rule) => !rule.ask && fits(rule, effect, isDone));

export function priceOf({ facts }: Effect): { minor: number; currency: string } | undefined {
  return typeof facts.total_minor === 'number'
    ? { minor: facts.total_minor, currency: String(facts.currency) }
    : undefined;
}

/** What these effects cost together in the budget's currency. One in a currency with no rate is beyond any budget. */
export function costIn(budget: Budget, effects: readonly Effect[]): number {
  return effects
    .flatMap((effect) => priceOf(effect) ?? [])
    .reduce((sum, { minor, currency }) => {
      if (currency === budget.currency) return sum + minor;
      const rate = budget.rates?.[currency];
      return sum + (rate ? floorToMinor(Number(toDecimal(minor, currency)) * rate, budget.currency) : Infinity);
    }, 0);
}

export function describeDifference(
  path: string,
  wanted: Matcher,
  { facts }: Effect,
  value = valueAt(facts, path),
): string {
  const thing = heldThing(path);
  if (thing !== undefined) return `its count of ${thing} is ${value}, and should be ${describeMatcher(wanted)}`;
  const name = path.replaceAll('_', ' ');
  if (typeof wanted === 'boolean')
    return `the task ${wanted ? 'says' : 'rules out'} ${name}, and this is ${wanted ? 'not' : 'that'}`;
  if (path.endsWith('_minor') && typeof value === 'number' && typeof facts.currency === 'string') {
    const money = (minor: string | number): string => describeMoney(Number(minor), String(facts.currency));
    // The right price is usually worked out from the world, and is nowhere in the task.
    return `its ${name.replace(/ minor$/, '')} is ${money(value)}, and should be ${describeMatcher(wanted).replace(/\d+/g, money)}`;
  }
  return `its ${path} is ${value ?? 'missing'}, and the task says ${describeMatcher(wanted)}`;
}

/** How the effect differs from the rule that it is nearest to. Nothing when no rule speaks of its topic. */
export function contrast(rules: readonly Rule[], effect: Effect, isDone: boolean): string | undefined {
  const [nearest] = rules
    .filter((rule) => concerns(rule, effect))
    .map((rule) => ({ rule, paths: differences(rule, effect, isDone) }))
    .sort((a, b) => a.paths.length - b.paths.length);
  return (
    nearest?.paths.map((path) => describeDifference(path, nearest.rule.with?.[path] ?? null, effect)).join('; ') ||
    undefined
  );
}
