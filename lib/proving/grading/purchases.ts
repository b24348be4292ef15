import type { Effect } from '@/lib/kernel/effects';
import type { Rule } from '@/lib/proving/scenarios/rules';
import { fits } from './terms';

/**
 * Gives each spend a rule that it fits, no rule more often than its `times`, and as many of them as can be. Earlier
 * spends and earlier rules are served first. A spend that is left over gets nothing.
 */
export function assign(
  rules: readonly Rule[],
  spends: readonly { effect: Effect; isDone: boolean }[],
): (Rule | undefined)[] {
  const places = rules
    .filter((rule) => rule.spend ?? rule.change)
    .flatMap((rule) => Array<Rule>(rule.times ?? 1).fill(rule));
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
