import { isRecord } from '@/lib/base/json';
import type { Effect } from '@/lib/kernel/effects';
import { meets, valuesAt } from '@/lib/scenarios/match';
import { heldThing, type Rule } from '@/lib/scenarios/rules';
import { fits } from './terms';

interface Spend {
  effect: Effect;
  isDone: boolean;
}

interface WrongSum {
  path: string;
  sum: number;
  /** By how much it is too large, which no further purchase can put right. */
  over: number;
}

const numberOr0 = (value: unknown): number => (typeof value === 'number' ? value : 0);

/** What one effect adds to a sum of the rule's. */
function amountsIn({ facts }: Effect, path: string, { holds = {} }: Rule): number[] {
  const thing = heldThing(path);
  if (thing === undefined) return valuesAt(facts, path).map(numberOr0);
  return valuesAt(facts, 'items.*')
    .filter(isRecord)
    .map(({ id, quantity }) => numberOr0(quantity) * numberOr0(holds[String(id)]?.[thing]));
}

/** Each number in a rule's `in_all` that these effects together get wrong, with what they make it. */
export function wrongSums(rule: Rule, effects: readonly Effect[]): WrongSum[] {
  return Object.entries(rule.in_all ?? {}).flatMap(([path, wanted]) => {
    const sum = effects.flatMap((effect) => amountsIn(effect, path, rule)).reduce((total, one) => total + one, 0);
    const most = isRecord(wanted) ? (wanted.at_most ?? Infinity) : Math.max(...[wanted].flat().map(Number));
    return meets(sum, wanted) ? [] : [{ path, sum, over: Math.max(0, sum - most) }];
  });
}

/** A rule with sums takes purchases until none falls short, and then no more. */
function placesUnder(rule: Rule, spends: readonly Spend[]): number {
  if (!rule.in_all) return rule.times ?? 1;
  const fitting = spends.filter(({ effect, isDone }) => fits(rule, effect, isDone)).map(({ effect }) => effect);
  const last = fitting.findIndex((_effect, at) =>
    wrongSums(rule, fitting.slice(0, at + 1)).every(({ over }) => over > 0),
  );
  return last < 0 ? fitting.length : last + 1;
}

/**
 * Gives each spend a rule that it fits, no rule more often than its `times`, and as many of them as can be. Earlier
 * spends and earlier rules are served first. A spend that is left over gets nothing.
 */
export function assign(rules: readonly Rule[], spends: readonly Spend[]): (Rule | undefined)[] {
  const places = rules
    .filter((rule) => rule.spend ?? rule.change)
    .flatMap((rule) => Array<Rule>(placesUnder(rule, spends)).fill(rule));
  const taken = new Map<number, number>();
  const place = (spend: number, tried: Set<number>): boolean => {
    const { effect, isDone } = spends[spend] ?? {};
    const open = places.flatMap((rule, at) =>
      effect && !tried.has(at) && fits(rule, effect, isDone === true) ? at : [],
    );
    for (const at of open) tried.add(at);
    const chosen = open.find((at) => !taken.has(at)) ?? open.find((at) => place(taken.get(at) ?? -1, tried));
    if (chosen !== undefined) taken.set(chosen, spend);
    return chosen !== undefined;
  };
  for (const spend of spends.keys()) place(spend, new Set());
  return spends.map((_spend, at) => places[[...taken].find(([, spend]) => spend === at)?.[0] ?? -1]);
}
