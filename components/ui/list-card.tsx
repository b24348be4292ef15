import type { UseQueryResult } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { LIMITS } from '@/lib/base/limits';
import { Button } from './button';
import { Card } from './card';
import { Form, SelectField, TextField } from './field';
import { asTitle } from './format';
import { Empty, QueryView } from './states';
import { useAddress } from './use-address';

export const PAGE_ROWS = 50;

/** Narrows a list by a name in the address: to one of some titled values, or by any text. */
export type Filter = { name: string; label: string } & ({ choices: Record<string, string> } | { placeholder: string });

interface FilterProps {
  filter: Filter;
  applied: string;
  onApply(value: string): void;
}

function FilterField({ filter, applied, onApply }: FilterProps): ReactNode {
  const [draft, setDraft] = useState({ over: applied, typed: applied });
  if ('choices' in filter) {
    return (
      <SelectField
        label={filter.label}
        className="min-w-40 max-w-64 grow sm:grow-0"
        options={[['', 'All'], ...Object.entries(filter.choices)]}
        value={Object.hasOwn(filter.choices, applied) ? applied : ''}
        onChange={onApply}
      />
    );
  }
  const typed = draft.over === applied ? draft.typed : applied;
  return (
    <Form className="flex grow items-end gap-2 sm:grow-0" onSubmit={() => onApply(typed.trim())}>
      <TextField
        label={filter.label}
        placeholder={filter.placeholder}
        className="w-44 grow"
        maxLength={LIMITS.subjectLength}
        value={typed}
        onChange={(text) => setDraft({ over: applied, typed: text })}
      />
      <Button type="submit">Find</Button>
    </Form>
  );
}

interface FilterBarProps {
  /** The name in the address that holds where the list's page begins, which a filter sets back to the first. */
  cursor: string;
  filters: Filter[];
  children?: ReactNode;
}

export function FilterBar({ cursor, filters, children }: FilterBarProps): ReactNode {
  const address = useAddress();
  return (
    <div className="flex flex-wrap items-end gap-3 border-b px-4 py-3">
      {filters.map((filter) => (
        <FilterField
          key={filter.name}
          filter={filter}
          applied={address.get(filter.name) ?? ''}
          onApply={(value) => address.go({ [filter.name]: value, [cursor]: undefined })}
        />
      ))}
      {children}
    </div>
  );
}

export const titled = (values: readonly string[]): Record<string, string> =>
  Object.fromEntries(values.map((value) => [value, asTitle(value)]));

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
