import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { storedPageToken } from '@/components/api/page-token';
import { useOwned } from '@/components/api/queries';
import { RevokeButton } from '@/components/mandates/revoke-button';
import { useCredentialFilters } from '@/components/mandates/use-credential-filters';
import { statusAt, useNow } from '@/components/sandbox/clock';
import { SandboxLink, useSandbox } from '@/components/sandbox/sandbox-provider';
import { Badge, StatusBadge } from '@/components/ui/badge';
import { formatInstant } from '@/components/ui/format';
import { ListCard } from '@/components/ui/list-card';
import { type Column, Table } from '@/components/ui/table';
import type { TokenView } from '@/lib/runtime/page-types';

function Holder({ token }: { token: TokenView }): ReactNode {
  const { sandbox } = useSandbox();
  return (
    <>
      <span className="wrap-anywhere mr-2 font-medium">{token.subject}</span>
      {storedPageToken(sandbox.id)?.id === token.id && <Badge>Used by this tab</Badge>}
    </>
  );
}

function Standing({ token }: { token: TokenView }): ReactNode {
  const status = statusAt(useNow(), token);
  return (
    <div className="flex items-center justify-end gap-2">
      <StatusBadge status={status} />
      {status === 'active' && <RevokeButton kind="token" id={token.id} subject={token.subject} />}
    </div>
  );
}

const COLUMNS: Column<TokenView>[] = [
  { header: 'Agent', cell: (token) => <Holder token={token} /> },
  { header: 'Id', secondary: true, cell: ({ id }) => <code className="text-muted">{id}</code> },
  {
    header: 'Expires',
    secondary: true,
    cell: ({ expires_at }) => <span className="text-muted">{formatInstant(expires_at)}</span>,
  },
  { header: 'Status', alignEnd: true, cell: (token) => <Standing token={token} /> },
];

export function TokenList(): ReactNode {
  const { wanted, isNarrowed, filters } = useCredentialFilters(['active', 'expired', 'revoked']);
  const query = useOwned('GET /tokens', wanted);
  return (
    <ListCard
      title="Agent tokens"
      description={
        <>
          Those that can spend are under <SandboxLink to="/mandates">Mandates</SandboxLink>.
        </>
      }
      what="tokens"
      query={query}
      rows={query.data?.tokens}
      cursor="before"
      filters={filters}
      empty={[
        KeyRound,
        isNarrowed ? 'No token matches' : 'No agent tokens yet',
        'These pages get one of their own, too.',
      ]}
    >
      {(tokens) => <Table label="Agent tokens" columns={COLUMNS} rows={tokens} />}
    </ListCard>
  );
}
