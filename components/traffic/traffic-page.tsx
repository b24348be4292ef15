'use client';

import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { useOwned } from '@/components/api/queries';
import { SandboxLink } from '@/components/sandbox/sandbox-link';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { Checkbox } from '@/components/ui/field';
import { Page } from '@/components/ui/page';
import { Pager, wholeNumberIn } from '@/components/ui/paging';
import { Empty, QueryView } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import type { TrafficExchange } from '@/lib/runtime/page-types';
import { ExchangeRow } from './exchange-row';

const PAGE = 100;
const REFRESH_MS = 1000;

function Exchanges(): ReactNode {
  const address = useAddress();
  const [onlyProblems, before] = [address.get('only') === 'problems', wholeNumberIn(address, 'before')];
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

  const list = ({ exchanges }: { exchanges: TrafficExchange[] }): ReactNode => {
    const shown = exchanges.toReversed();
    return (
      <>
        {shown.length === 0 && (
          <Empty
            icon={Activity}
            title={before ? 'Nothing older is kept' : onlyProblems ? 'No problems' : 'No calls yet'}
          >
            Calls appear as they arrive. <SandboxLink to="/connect">Connect an agent</SandboxLink> to see some.
          </Empty>
        )}
        <ul aria-label="Exchanges" className="divide-y">
          {shown.map((exchange) => (
            <ExchangeRow key={exchange.id} exchange={exchange} />
          ))}
        </ul>
        <Pager address={address} cursor="before" next={query.data?.next} what="calls" />
      </>
    );
  };

  return (
    <Card
      flush
      title="Exchanges"
      description="Newest first, in real time (UTC), with credentials masked."
      actions={filter}
    >
      <QueryView query={query} what="the traffic">
        {list}
      </QueryView>
    </Card>
  );
}

export function TrafficPage(): ReactNode {
  return (
    <Page
      title="Traffic"
      lead="What agents sent and what they got back, including calls that never reached an operation. The latest 1,000 are kept until the server restarts."
    >
      {useSandbox().isOwner ? <Exchanges /> : <OwnerPrompt to="read its traffic" />}
    </Page>
  );
}
