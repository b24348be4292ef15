import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { formatInstant, plural } from '@/components/ui/format';
import { type Filter, ListCard, PAGE_ROWS } from '@/components/ui/list-card';
import { type Address, useAddress } from '@/components/ui/use-address';
import { Chain } from './chain';
import { useEntries, useGuide } from './use-ledger';

function Story({ address, correlation_id }: { address: Address; correlation_id: string }): ReactNode {
  const query = useEntries({
    correlation_id,
    with: 'mandates',
    order: 'asc',
    limit: PAGE_ROWS,
    after: address.get('after'),
  });
  const showAll = (): void => address.go({ correlation_id: undefined, type: undefined, after: undefined });
  return (
    <ListCard
      title="The story of one transaction"
      description={<code>{correlation_id}</code>}
      actions={
        <Button small onClick={showAll}>
          Show the whole chain
        </Button>
      }
      what="entries"
      query={query}
      rows={query.data?.entries}
      cursor="after"
      isOldestFirst
      empty={[SearchX, 'No entries', 'No entry in this sandbox has that correlation_id.']}
    >
      {(entries) => (
        <>
          <p className="px-4 pt-3 text-muted">
            {plural(entries.length, 'step')}, in order, from {formatInstant(entries[0]?.at ?? '')}.
          </p>
          <Chain entries={entries} />
        </>
      )}
    </ListCard>
  );
}

function WholeChain({ address }: { address: Address }): ReactNode {
  const [{ head }, type] = [useSandbox().sandbox, address.get('type')];
  const query = useEntries({ type, order: 'desc', limit: PAGE_ROWS, before: address.get('before') });
  // A type from the address is offered even when the guide does not list it.
  const types = [...(useGuide().data?.types.map((listed) => listed.type) ?? []), ...(type ? [type] : [])].sort();
  const filters: Filter[] = [
    { name: 'type', label: 'Type', choices: Object.fromEntries(types.map((name) => [name, name])) },
    { name: 'correlation_id', label: 'Transaction', placeholder: 'A correlation_id' },
  ];
  return (
    <ListCard
      title="The chain"
      description={`${plural(head, 'entry', 'entries')}, newest first. Open one to read its transaction or to tamper with a copy.`}
      what="entries"
      {...{ query, filters }}
      rows={query.data?.entries}
      cursor="before"
      empty={[SearchX, 'No entries', 'Nothing of this type has happened here.']}
    >
      {(entries) => <Chain entries={entries} />}
    </ListCard>
  );
}

export function LedgerBrowser(): ReactNode {
  const address = useAddress();
  const correlation_id = address.get('correlation_id');
  return correlation_id ? <Story {...{ address, correlation_id }} /> : <WholeChain address={address} />;
}
