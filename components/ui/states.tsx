import type { UseQueryResult } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Notice } from './notice';

export function Loading({ what }: { what: string }): ReactNode {
  return (
    <div role="status" aria-busy className="space-y-3 p-4 motion-safe:animate-pulse">
      <span className="sr-only">Loading {what}</span>
      <div className="h-4 w-2/5 rounded bg-line" />
      <div className="h-4 w-4/5 rounded bg-line" />
      <div className="h-4 w-3/5 rounded bg-line" />
    </div>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-10 text-center">
      <Icon className="size-9 rounded-lg bg-sunken p-2 text-muted" />
      <p className="mt-3 font-medium">{title}</p>
      <p className="mt-1 text-muted">{children}</p>
    </div>
  );
}

interface FailureProps {
  title: string;
  error: Error | null;
  /** Keeps it off the edges of a flush card. */
  inset?: boolean;
  actions?: ReactNode;
}

/** Shows nothing while there is no error, so it can be handed a mutation's `error` as it is. */
export function Failure({ error, inset, ...notice }: FailureProps): ReactNode {
  if (!error) return null;
  const shown = (
    <Notice tone="bad" {...notice}>
      {error.message}
    </Notice>
  );
  return inset ? <div className="p-4">{shown}</div> : shown;
}

interface QueryViewProps<Data> {
  query: UseQueryResult<Data>;
  /** Completes "Loading …" and "Could not load …". */
  what: string;
  children(data: Data): ReactNode;
}

/** Keeps what it last showed when a refresh fails, under the failure. */
export function QueryView<Data>({ query, what, children }: QueryViewProps<Data>): ReactNode {
  if (query.isPending) return <Loading what={what} />;
  const retry = (
    <Button small onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  return (
    <>
      <Failure inset title={`Could not load ${what}`} error={query.error} actions={retry} />
      {query.data !== undefined && children(query.data)}
    </>
  );
}
