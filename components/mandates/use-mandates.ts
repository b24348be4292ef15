import { useOwned } from '@/components/api/queries';
import { statusAt } from '@/components/sandbox/clock';
import type { Option } from '@/components/ui/field';
import { formatMoney } from '@/lib/base/money';
import type { ControlOutput, IssuedToken, MandateView } from '@/lib/runtime/page-types';

export type MandateTerms = Pick<MandateView, 'cap_minor' | 'currency'> &
  Partial<Pick<MandateView, 'max_uses' | 'subject'>> & { expires_in?: number };

export type IssuedMandate = IssuedToken & { terms: MandateTerms; card?: ControlOutput<'POST /mandates'>['card'] };

/** How many that can no longer pay are still offered, since seeing them refused is part of the point. */
const LAPSED_OFFERED = 20;

/** Those that a page can pay with: the active ones however old, and then the newest of the rest. */
export function useOfferedMandates(): { mandates: MandateView[]; isLoading: boolean; error: Error | null } {
  const active = useOwned('GET /mandates', { status: 'active' });
  const newest = useOwned('GET /mandates', { limit: LAPSED_OFFERED });
  const both = [active, newest].flatMap(({ data }) => data?.mandates ?? []);
  return {
    mandates: [...new Map(both.map((mandate) => [mandate.id, mandate])).values()].filter(hasToken),
    isLoading: active.isLoading || newest.isLoading,
    error: active.error ?? newest.error,
  };
}

export interface Price {
  total_minor: number;
  currency: string;
  merchant_id: string;
}

/** Whether the seller's checks on a mandate would all pass for this price. */
export function canPay(mandate: MandateView, { total_minor, currency, merchant_id }: Price, now: Date): boolean {
  return (
    statusAt(now, mandate) === 'active' &&
    mandate.currency === currency &&
    total_minor <= Math.min(budgetLeft(mandate), mandate.max_each_minor ?? total_minor) &&
    (mandate.merchants?.includes(merchant_id) ?? true)
  );
}

/** A delegated mandate, or an OAuth client's, is held by its agent alone. */
export const hasToken = ({ issuer, oauth_client }: MandateView): boolean => issuer === null && oauth_client === null;

/** One line, for a list to choose from. */
export function mandateOption(mandate: MandateView, now: Date): Option {
  const { id, cap_minor, currency, subject } = mandate;
  return [
    id,
    `${formatMoney(cap_minor, currency)} mandate for ${subject} (${statusAt(now, mandate)}, …${id.slice(-4)})`,
  ];
}

export function budgetLeft({ cap_minor, spent_minor, reserved_minor }: MandateView): number {
  return cap_minor - spent_minor - reserved_minor;
}
