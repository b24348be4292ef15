'use client';

import { History, ShieldQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { useOwned } from '@/components/api/queries';
import { useNow } from '@/components/sandbox/clock';
import { SandboxLink } from '@/components/sandbox/sandbox-link';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { formatInstant } from '@/components/ui/format';
import { Page } from '@/components/ui/page';
import { Empty, QueryView } from '@/components/ui/states';
import { type Column, Table } from '@/components/ui/table';
import { LIMITS } from '@/lib/base/limits';
import type { ConsentView } from '@/lib/runtime/page-types';
import { ConsentStanding } from './consent-standing';
import { ActorName } from './consent-terms';
import { consentStatusAt } from './use-consents';

type Row = ConsentView & { id: string };

const COLUMNS: Column<Row>[] = [
  {
    header: 'Request',
    cell: ({ id, human_readable }) => (
      <SandboxLink to={`/approvals/${id}`} className="font-medium hover:text-accent hover:underline">
        {human_readable}
      </SandboxLink>
    ),
  },
  { header: 'From', secondary: true, cell: ({ actor }) => <ActorName name={actor} /> },
  {
    header: 'Asked',
    secondary: true,
    cell: ({ requested_at }) => <span className="whitespace-nowrap text-muted">{formatInstant(requested_at)}</span>,
  },
  { header: 'Status', alignEnd: true, cell: (consent) => <ConsentStanding consent={consent} /> },
];

function Requests({ consents }: { consents: ConsentView[] }): ReactNode {
  const now = useNow();
  const rows = consents.map((consent) => ({ ...consent, id: consent.consent_id }));
  const pending = rows.filter((row) => consentStatusAt(now, row) === 'pending').reverse();
  const past = rows.filter((row) => !pending.includes(row));
  return (
    <>
      <Card flush title="Waiting for you">
        {pending.length > 0 ? (
          <Table label="Waiting for you" columns={COLUMNS} rows={pending} />
        ) : (
          <Empty icon={ShieldQuestionMark} title="Nothing is waiting">
            A request opens on whichever page you have open.
          </Empty>
        )}
      </Card>
      <Card
        flush
        title="Decided or expired"
        description={rows.length === LIMITS.listedRows && 'Only the newest are listed.'}
      >
        {past.length > 0 ? (
          <Table label="Decided or expired" columns={COLUMNS} rows={past} />
        ) : (
          <Empty icon={History} title="No decisions yet">
            Each request is kept here with how it ended.
          </Empty>
        )}
      </Card>
    </>
  );
}

export function ApprovalsPage(): ReactNode {
  const { isOwner } = useSandbox();
  const query = useOwned('GET /consents', {});
  return (
    <Page
      title="Approvals"
      lead={`An agent's consent token does nothing until you approve. You have ${LIMITS.consentSeconds} seconds to decide, and it then works once, for exactly what you saw.`}
    >
      {isOwner ? (
        <QueryView query={query} what="the requests">
          {({ consents }) => <Requests consents={consents} />}
        </QueryView>
      ) : (
        <OwnerPrompt to="see or decide its requests" />
      )}
    </Page>
  );
}
