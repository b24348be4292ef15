'use client';

import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { OwnerOnly } from '@/components/account/owner-prompt';
import { useOwned } from '@/components/api/queries';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { Checkbox } from '@/components/ui/field';
import { ListCard } from '@/components/ui/list-card';
import { Page } from '@/components/ui/page';
import { useAddress } from '@/components/ui/use-address';
import { ExchangeRow } from './exchange-row';

const PAGE = 100;
const REFRESH_MS = 1000;

function Exchanges(): ReactNode {
  const address = useAddress();
  const [onlyProblems, before] = [address.get('only') === 'problems', address.wholeNumber('before')];
  const query = useOwned(
    'GET /traffic',
    { limit: PAGE, before, problems: onlyProblems, bodies: false },
    { everyMs: REFRESH_MS },
  );
  const filter = (
    <Checkbox
      label="Only problems"
      checked={onlyProblems}
      onChange={(only) => address.go({ only: only ? 'problems' : undefined, before: undefined })}
    />
  );

  const hint = (
    <>
      Calls appear as they arrive. <SandboxLink to="/connect">Connect an agent</SandboxLink> to see some.
    </>
  );
  return (
    <ListCard
      title="Exchanges"
      description="Newest first, in real time (UTC), with credentials masked."
      actions={filter}
      what="calls"
      query={query}
      rows={query.data?.exchanges.toReversed()}
      cursor="before"
      empty={[Activity, before ? 'Nothing older is kept' : onlyProblems ? 'No problems' : 'No calls yet', hint]}
    >
      {(exchanges) => (
        <ul aria-label="Exchanges" className="divide-y">
          {exchanges.map((exchange) => (
            <ExchangeRow key={exchange.id} exchange={exchange} />
          ))}
        </ul>
      )}
    </ListCard>
  );
}

export function TrafficPage(): ReactNode {
  return (
    <Page
      title="Traffic"
      lead="What agents sent and what they got back, including calls that never reached an operation. The latest 1,000 are kept until the server restarts."
    >
      <OwnerOnly to="read its traffic">
        <Exchanges />
      </OwnerOnly>
    </Page>
  );
}
