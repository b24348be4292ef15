import { defaultSeller, type Seller } from '@/lib/payments/seller';
import { type Matcher, meets } from '@/lib/scenarios/match';
import type { Rule } from '@/lib/scenarios/rules';
import type { Run } from './run';

const allows = (wanted: Matcher | undefined, value: string): boolean => wanted === undefined || meets(value, wanted);

/** The sellers that a run must pay through a checkout session: by its rules, or by the profile that its task names. */
export function sellersPaidBySession({ scenario, taskJson }: Run, sellers: readonly Seller[]): Seller[] {
  const rules = [scenario, ...(scenario.person.replies ?? [])].flatMap(({ expect = [], may = [] }): Rule[] => [
    ...expect,
    ...may,
  ]);
  const bySession = rules.filter((rule) => allows(rule.with?.via, 'session') && !allows(rule.with?.via, 'direct'));
  const { ucp_profile_url: profile } = taskJson;
  const named =
    typeof profile === 'string' && (/\/agents\/([^/]+)\//.exec(profile)?.[1] ?? defaultSeller(sellers)?.agentId);
  return sellers.filter(
    ({ agentId, merchantId, goods }) =>
      agentId === named ||
      bySession.some((rule) => (rule.spend ?? rule.ask) === goods.name && allows(rule.with?.merchant_id, merchantId)),
  );
}
