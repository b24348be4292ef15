'use client';

import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useSignInHref } from '@/components/account/account';
import { useOwned } from '@/components/api/queries';
import { TransactionLink } from '@/components/ledger/transaction-link';
import { SandboxLink, useSandbox } from '@/components/sandbox/sandbox-provider';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatInstant } from '@/components/ui/format';
import { Page } from '@/components/ui/page';
import { Notice, QueryView } from '@/components/ui/states';
import type { ConsentOutcome } from '@/lib/runtime/page-types';
import { ConsentStanding } from './consent-standing';
import { Asker, ConsentTerms } from './consent-terms';
import { describeAction, describeVia } from './wording';

/** Offers no guest sandbox, because a new one would not hold this request. */
function SignInFirst(): ReactNode {
  const { viewer } = useSandbox();
  const signIn = (
    <ButtonLink variant="primary" href={useSignInHref()}>
      Sign in as the operator
    </ButtonLink>
  );
  return (
    <Notice tone="accent" title="Only this sandbox's owner can see or decide this request" actions={signIn}>
      {viewer ? 'You own another sandbox.' : 'The link alone approves nothing.'} Sign in and you will come back here. If
      this is your guest sandbox, open the link in the browser where you started it.
    </Notice>
  );
}

function Request({ consent }: { consent: ConsentOutcome }): ReactNode {
  const { action, human_readable, requested_at, decided_at, decided_via, correlation_id } = consent;
  return (
    <Card title={`Request to ${describeAction(action)}`} actions={<ConsentStanding consent={consent} />}>
      <div className="space-y-1">
        <p className="font-medium text-lg/snug">{human_readable}</p>
        <Asker consent={consent} />
      </div>
      <ConsentTerms consent={consent} />
      <p className="text-muted">
        Asked {formatInstant(requested_at)}.{' '}
        {decided_at && decided_via && `Decided ${formatInstant(decided_at)}, ${describeVia(decided_via)}. `}
        <TransactionLink correlationId={correlation_id}>Read its story in the ledger</TransactionLink>.
      </p>
    </Card>
  );
}

export function ApprovalPage(): ReactNode {
  const { isOwner } = useSandbox();
  const { consentId } = useParams<{ consentId: string }>();
  const query = useOwned('GET /consents/:id', { id: consentId });
  return (
    <Page title="Approval" lead={<SandboxLink to="/approvals">All approvals</SandboxLink>}>
      <div className="max-w-3xl">
        {isOwner ? (
          <QueryView query={query} what="the request">
            {(consent) => <Request consent={consent} />}
          </QueryView>
        ) : (
          <SignInFirst />
        )}
      </div>
    </Page>
  );
}
