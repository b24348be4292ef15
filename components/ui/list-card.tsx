import type { UseQueryResult } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Button } from './button';
import { Card } from './card';
import { type Filter, FilterBar } from './paging';
import { Empty, QueryView } from './states';
import { useAddress } from './use-address';

interface Props<Row> extends Pick<ComponentProps<typeof Card>, 'title' | 'description' | 'actions'> {
  /** Completes "Older …" and "Could not load the …". */
  what: string;
  query: UseQueryResult<{ next: string | number | null }>;
  rows: Row[] | undefined;
  /** The name in the address that holds where the page begins. With none, only the first page is shown. */
  cursor?: string;
  isOldestFirst?: boolean;
  filters?: Filter[];
  empty: [icon: LucideIcon, title: string, text: ReactNode];
  children(rows: Row[]): ReactNode;
}

/** One page of a list, with its filters, its loading, empty and error states, and the way to the next. */
export function ListCard<Row>({
  what,
  query,
  rows = [],
  cursor,
  isOldestFirst,
  filters,
  empty: [icon, title, text],
  children,
  ...card
}: Props<Row>): ReactNode {
  const [address, next] = [useAddress(), query.data?.next];
  const turn = (name: string, to: typeof next, label: string): ReactNode => (
    <Button
      small
      onClick={({ currentTarget }) => {
        address.go({ [name]: to });
        currentTarget.closest('section')?.scrollIntoView();
      }}
    >
      {label} {what}
    </Button>
  );
  return (
    <Card flush {...card}>
      {cursor && filters && <FilterBar cursor={cursor} filters={filters} />}
      <QueryView query={query} what={`the ${what}`}>
        {() => (rows.length > 0 ? children(rows) : <Empty {...{ icon, title }}>{text}</Empty>)}
      </QueryView>
      <div className="flex justify-end gap-2 border-t px-4 py-3 empty:hidden">
        {cursor && address.get(cursor) && turn(cursor, undefined, isOldestFirst ? 'First' : 'Newest')}
        {cursor && next != null && turn(cursor, next, isOldestFirst ? 'Later' : 'Older')}
      </div>
    </Card>
  );
}
