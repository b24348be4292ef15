'use client';

import { History, ShieldQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import { OwnerOnly } from '@/components/account/owner-prompt';
import { useOwned } from '@/components/api/queries';
import { useNow } from '@/components/sandbox/clock';
import { SandboxLink, useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { formatInstant } from '@/components/ui/format';
import { ListCard, PAGE_ROWS, titled } from '@/components/ui/list-card';
import { Page } from '@/components/ui/page';
import { Empty } from '@/components/ui/states';
import { type Column, Table } from '@/components/ui/table';
import { useAddress } from '@/components/ui/use-address';
import { LIMITS } from '@/lib/base/limits';
import type { ConsentOutcome } from '@/lib/runtime/page-types';
import { ConsentStanding } from './consent-standing';
import { ActorName } from './consent-terms';
import { consentStatusAt, usePendingConsents } from './use-consents';

type Row = ConsentOutcome & { id: string };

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

const rowOf = (consent: ConsentOutcome): Row => ({ ...consent, id: consent.consent_id });

function Waiting(): ReactNode {
  const now = useNow();
  const { scripted } = useSandbox().sandbox;
  const rows = usePendingConsents()
    .filter((consent) => consentStatusAt(now, consent) === 'pending')
    .map(rowOf);
  return (
    <Card flush title="Waiting for you">
      {rows.length > 0 ? (
        <Table label="Waiting for you" columns={COLUMNS} rows={rows} />
      ) : (
        <Empty icon={ShieldQuestionMark} title={scripted ? 'Nothing waits for you here' : 'Nothing is waiting'}>
          {scripted
            ? "This is a scenario's run, and its scripted person decides each request."
            : 'A request opens on whichever page you have open.'}
        </Empty>
      )}
    </Card>
  );
}

const ENDED = ['approved', 'used', 'denied', 'expired'] as const;
const ENDED_TITLES = { ...titled(ENDED), denied: 'Denied or withdrawn' };

function Ended(): ReactNode {
  const [address, now] = [useAddress(), useNow()];
  const [status, before] = [address.choice('status', ENDED), address.wholeNumber('before')];
  const query = useOwned('GET /consents', { limit: PAGE_ROWS, status, before });
  const rows = query.data?.consents.filter((consent) => consentStatusAt(now, consent) !== 'pending').map(rowOf) ?? [];
  return (
    <ListCard
      title="Decided or expired"
      what="requests"
      {...{ query, rows }}
      cursor="before"
      filters={[{ name: 'status', label: 'Status', choices: ENDED_TITLES }]}
      empty={[
        History,
        (status ?? before ?? query.data?.next) ? 'None here' : 'No decisions yet',
        'Each is kept with how it ended.',
      ]}
    >
      {() => <Table label="Decided or expired" columns={COLUMNS} rows={rows} />}
    </ListCard>
  );
}

export function ApprovalsPage(): ReactNode {
  return (
    <Page
      title="Approvals"
      lead={`An agent's consent token does nothing until you approve. You have ${LIMITS.consentSeconds} seconds to decide, and it then works once, for exactly what you saw.`}
    >
      <OwnerOnly to="see or decide its requests">
        <Waiting />
        <Ended />
      </OwnerOnly>
    </Page>
  );
}
