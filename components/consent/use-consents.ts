import { useQuery } from '@tanstack/react-query';
import { isSigningOut } from '@/components/account/session-news';
import { useControl } from '@/components/api/queries';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import type { ConsentOutcome, ConsentStatus } from '@/lib/runtime/page-types';

export const CONSENT_POLL_MS = 400;
const OUTAGE_POLL_MS = 2000;

/** Oldest first. Polled on its own, and in a hidden tab too, because an agent is waiting. */
export function usePendingConsents(): ConsentOutcome[] {
  const { sandbox, isOwner } = useSandbox();
  const control = useControl();
  const { data } = useQuery({
    queryKey: ['pending-consents', sandbox.id],
    queryFn: () => (isSigningOut() ? { consents: [], next: null } : control('GET /consents', { status: 'pending' })),
    // A run's requests are for its scripted person.
    enabled: isOwner && !sandbox.scripted,
    refetchInterval: (query) => (query.state.error ? OUTAGE_POLL_MS : CONSENT_POLL_MS),
    refetchIntervalInBackground: true,
    staleTime: 0,
  });
  return data?.consents ?? [];
}

/** Running out writes nothing to the ledger, so a listed status can be behind the clock. */
export function consentStatusAt(now: Date, { status, expires_at }: ConsentOutcome): ConsentStatus {
  return (status === 'pending' || status === 'approved') && now >= new Date(expires_at) ? 'expired' : status;
}
