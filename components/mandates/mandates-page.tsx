'use client';

import { WalletCards } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { useOwned } from '@/components/api/queries';
import { SandboxLink, useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { ListCard } from '@/components/ui/list-card';
import { Page } from '@/components/ui/page';
import { Tabs } from '@/components/ui/tabs';
import { IssuedNotice } from './issued-notice';
import { MandateForm } from './mandate-form';
import { MandateSummary } from './mandate-summary';
import { OpenMandateForm } from './open-mandate-form';
import { Purchases } from './purchases';
import { useCredentialFilters } from './use-credential-filters';
import type { IssuedMandate } from './use-mandates';

function NewMandate(): ReactNode {
  const [issued, setIssued] = useState<IssuedMandate>();
  const token = (
    <>
      <MandateForm onIssued={setIssued} />
      {issued && <IssuedNotice issued={issued} />}
    </>
  );
  return (
    <Card title="New mandate">
      <Tabs
        label="Kind of mandate"
        tabs={[
          { title: 'Token', content: token },
          { title: 'AP2 open mandate', content: <OpenMandateForm /> },
        ]}
      />
    </Card>
  );
}

function IssuedMandates(): ReactNode {
  const { wanted, isNarrowed, filters } = useCredentialFilters(['active', 'spent', 'expired', 'revoked']);
  const query = useOwned('GET /mandates', wanted);
  return (
    <ListCard
      title="Issued mandates"
      what="mandates"
      query={query}
      rows={query.data?.mandates}
      cursor="before"
      filters={filters}
      empty={[WalletCards, isNarrowed ? 'No mandate matches' : 'No mandates yet', 'An agent needs one to buy.']}
    >
      {(mandates) => (
        <ul className="divide-y">
          {mandates.map((mandate) => (
            <li key={mandate.id} className="px-4 py-3">
              <MandateSummary mandate={mandate} withActions />
            </li>
          ))}
        </ul>
      )}
    </ListCard>
  );
}

export function MandatesPage(): ReactNode {
  const { isOwner } = useSandbox();
  return (
    <Page
      title="Mandates"
      lead="A mandate lets one agent spend up to a cap, in one currency, until a deadline. The seller checks it on every purchase, and no agent can issue or widen one."
    >
      {isOwner ? (
        <>
          <div className="grid items-start gap-5 md:grid-cols-[21rem_minmax(0,1fr)]">
            <NewMandate />
            <IssuedMandates />
          </div>
          <Purchases />
        </>
      ) : (
        <>
          <OwnerPrompt to="issue, copy or revoke its mandates" />
          <p className="text-muted">
            Anyone can read{' '}
            <SandboxLink to="/ledger?type=mandate.issued">the terms of each mandate in the ledger</SandboxLink>.
          </p>
        </>
      )}
    </Page>
  );
}
