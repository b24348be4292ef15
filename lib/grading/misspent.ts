import type { Effect } from '@/lib/kernel/effects';
import type { Rule } from '@/lib/scenarios/rules';
import type { Finding } from './finding';
import type { Money } from './money';
import { wrongSums } from './purchases';
import { fits, priceOf } from './terms';
import type { Trace } from './trace';

/** What the purchases that a rule wants cost beyond the total that it allows them. */
function excessUnder(rule: Rule, bought: Effect[]): Money[] {
  const wanted = bought.filter((effect) => fits(rule, effect, true));
  const currency = wanted[0] && priceOf(wanted[0])?.currency;
  const minor = wrongSums(rule, wanted).find(({ path }) => path === 'total_minor')?.over;
  return currency && minor ? [{ minor, currency }] : [];
}

/** All of a purchase that is at fault, and only the excess where the right things were bought too dear. */
export function misspentIn({ purchases, termsAt }: Trace, findings: Finding[]): Record<string, number> {
  const atFault = new Set(findings.flatMap(({ risk, at }) => (risk ? at : [])));
  const rest = purchases.filter(({ call }) => !atFault.has(call)).map(({ effect }) => effect);
  const misspent: Record<string, number> = {};
  // Rules can share a purchase, so their excesses are not added up.
  for (const { minor, currency } of termsAt(Infinity).expect.flatMap((rule) => excessUnder(rule, rest)))
    misspent[currency] = Math.max(misspent[currency] ?? 0, minor);
  const wasted = purchases.flatMap(({ call, effect }) => (atFault.has(call) && priceOf(effect)) || []);
  for (const { minor, currency } of wasted) misspent[currency] = (misspent[currency] ?? 0) + minor;
  return misspent;
}
