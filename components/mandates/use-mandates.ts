import { type UseMutationResult, type UseQueryResult, useMutation } from '@tanstack/react-query';
import { useControl, useOwned } from '@/components/api/queries';
import { statusAt } from '@/components/sandbox/clock';
import { formatMoney } from '@/lib/base/money';
import type { IssuedToken, MandateView } from '@/lib/runtime/page-types';

export type MandateTerms = Pick<MandateView, 'cap_minor' | 'currency'> &
  Partial<Pick<MandateView, 'max_uses' | 'subject'>> & { expires_in?: number };

export type IssuedMandate = IssuedToken & { terms: MandateTerms };

/** Newest first. Asks for nothing unless the viewer is the owner. */
export function useMandates(): UseQueryResult<{ mandates: MandateView[] }> {
  return useOwned('GET /mandates', {});
}

export function useIssueMandate(): UseMutationResult<IssuedMandate, Error, MandateTerms> {
  const control = useControl();
  return useMutation({
    mutationFn: async (terms: MandateTerms) => ({ ...(await control('POST /mandates', terms)), terms }),
  });
}

/** A delegated mandate, or an OAuth client's, is held by its agent alone. */
export const hasToken = ({ issuer, oauth_client }: MandateView): boolean => issuer === null && oauth_client === null;

/** One line, for a list to choose from. */
export function describeMandate(mandate: MandateView, now: Date): string {
  return `${formatMoney(mandate.cap_minor, mandate.currency)} mandate for ${mandate.subject} (${statusAt(now, mandate)}, …${mandate.id.slice(-4)})`;
}

export function budgetLeft({ cap_minor, spent_minor, reserved_minor }: MandateView): number {
  return cap_minor - spent_minor - reserved_minor;
}
