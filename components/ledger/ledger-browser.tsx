import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatInstant, plural } from '@/components/ui/format';
import { Empty, QueryView } from '@/components/ui/states';
import type { Entry } from '@/lib/ledger/entry';
import { Chain } from './chain';
import { LedgerFilters } from './ledger-filters';
import { type LedgerQuery, queryString, useEntries } from './use-ledger';

const PAGE_SIZE = 50;

/** The view lives in the address, so that it can be linked to and Back undoes a filter. */
function show(view: LedgerQuery): void {
  const query = queryString(view);
  window.history.pushState(null, '', window.location.pathname + (query && `?${query}`));
  window.scrollTo(0, 0);
}

interface PagedChainProps {
  view: LedgerQuery;
  /** The chain is read newest first, and a story oldest first. */
  order: 'desc' | 'asc';
  nothing: string;
  intro?(entries: Entry[]): ReactNode;
}

const PAGING = {
  desc: { cursor: 'before', restart: 'Newest entries', more: 'Older entries' },
  asc: { cursor: 'after', restart: 'First entries', more: 'Later entries' },
} as const;

function PagedChain({ view, order, nothing, intro }: PagedChainProps): ReactNode {
  const { cursor, restart, more } = PAGING[order];
  const from = useSearchParams().get(cursor) ?? '';
  const query = useEntries({
    ...view,
    with: view.correlation_id && 'mandates',
    order,
    limit: PAGE_SIZE,
    [cursor]: from,
  });
  const next = query.data?.next;
  return (
    <>
      <QueryView query={query} what="the entries">
        {({ entries }) =>
          entries.length === 0 ? (
            <Empty icon={SearchX} title="No entries">
              {nothing}
            </Empty>
          ) : (
            <>
              {intro?.(entries)}
              <Chain entries={entries} />
            </>
          )
        }
      </QueryView>
      <div className="flex justify-end gap-2 border-t px-4 py-3 empty:hidden">
        {from && (
          <Button small onClick={() => show(view)}>
            {restart}
          </Button>
        )}
        {next && (
          <Button small onClick={() => show({ ...view, [cursor]: next })}>
            {more}
          </Button>
        )}
      </div>
    </>
  );
}

function storyIntro(entries: Entry[]): ReactNode {
  const [first] = entries;
  return (
    first && (
      <p className="px-4 pt-3 text-muted">
        {plural(entries.length, 'step')}, in order, from {formatInstant(first.at)}.
      </p>
    )
  );
}

export function LedgerBrowser(): ReactNode {
  const { head } = useSandbox().sandbox;
  const address = useSearchParams();
  const [type, correlationId] = [address.get('type') ?? '', address.get('correlation_id')];

  if (correlationId) {
    return (
      <Card
        flush
        title="The story of one transaction"
        description={<code>{correlationId}</code>}
        actions={
          <Button small onClick={() => show({})}>
            Show the whole chain
          </Button>
        }
      >
        <PagedChain
          view={{ correlation_id: correlationId }}
          order="asc"
          nothing="No entry in this sandbox has that correlation_id."
          intro={storyIntro}
        />
      </Card>
    );
  }
  return (
    <Card
      flush
      title="The chain"
      description={`${plural(head, 'entry', 'entries')}, newest first. Open one to read its transaction or to tamper with a copy.`}
    >
      <LedgerFilters type={type} onChange={show} />
      <PagedChain view={{ type }} order="desc" nothing="Nothing of this type has happened here." />
    </Card>
  );
}
