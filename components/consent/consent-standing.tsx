import type { ReactNode } from 'react';
import { Countdown, useNow } from '@/components/sandbox/clock';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import type { ConsentOutcome } from '@/lib/runtime/page-types';
import { useReview } from './consent-provider';
import { consentStatusAt } from './use-consents';
import { standingOf } from './wording';

/** How a request ended, or its time left and the way to the modal, which is the one place to decide. */
export function ConsentStanding({ consent }: { consent: ConsentOutcome }): ReactNode {
  const status = consentStatusAt(useNow(), consent);
  const review = useReview();
  const { scripted } = useSandbox().sandbox;
  if (status !== 'pending') {
    const { tone, label } = standingOf(status, consent);
    return <Badge tone={tone}>{label}</Badge>;
  }
  return (
    <span className="inline-flex flex-wrap items-center justify-end gap-x-3 gap-y-1">
      <Countdown until={consent.expires_at} />
      {scripted ? (
        <Badge>For the scripted person</Badge>
      ) : (
        <Button small onClick={() => review(consent)}>
          Review
        </Button>
      )}
    </span>
  );
}
