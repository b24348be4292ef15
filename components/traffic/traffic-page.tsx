'use client';

import { Activity } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { useOwned } from '@/components/api/queries';
import { SandboxLink } from '@/components/sandbox/sandbox-link';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { Empty, QueryView } from '@/components/ui/states';
import { LIMITS } from '@/lib/base/limits';
import type { TrafficExchange } from '@/lib/runtime/page-types';
import { ExchangeRow, endingOf } from './exchange-row';

const PAGE = 100;
const REFRESH_MS = 1000;

function Exchanges(): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const [onlyProblems, setOnlyProblems] = useState(false);
  const query = useOwned(
    'GET /traffic',
    { limit },
    {
      everyMs: REFRESH_MS,
      keepPrevious: true,
    },
  );
  const filter = (
    <label className="flex items-center gap-2">
      <input
        type="checkbox"
        className="size-4 accent-accent"
        checked={onlyProblems}
        onChange={(event) => setOnlyProblems(event.target.checked)}
      />
      Only problems
    </label>
  );

  const list = ({ exchanges }: { exchanges: TrafficExchange[] }): ReactNode => {
    const shown = exchanges
      .filter((exchange) => !onlyProblems || ['bad', 'warn'].includes(endingOf(exchange).tone))
      .reverse();
    return (
      <>
        {shown.length === 0 && (
          <Empty icon={Activity} title={onlyProblems ? 'No problems' : 'No calls yet'}>
            Calls appear as they arrive. <SandboxLink to="/connect">Connect an agent</SandboxLink> to see some.
          </Empty>
        )}
        <ul aria-label="Exchanges" className="divide-y">
          {shown.map((exchange) => (
            <ExchangeRow key={exchange.id} exchange={exchange} />
          ))}
        </ul>
        {exchanges.length === limit && limit < LIMITS.exchanges && (
          <div className="border-t p-3 text-center">
            <Button small onClick={() => setLimit(limit + PAGE)}>
              Show older
            </Button>
          </div>
        )}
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
