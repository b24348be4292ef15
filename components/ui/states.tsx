import type { UseQueryResult } from '@tanstack/react-query';
import clsx from 'clsx';
import { CircleCheck, CircleX, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { TINT, type Tone } from './badge';
import { Button } from './button';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleX,
};
const ROLES: Partial<Record<Tone, string>> = { good: 'status', warn: 'status', bad: 'alert' };

interface NoticeProps {
  tone: Tone;
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, actions, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={ROLES[tone]}
      className={clsx('flex flex-wrap items-center gap-x-4 gap-y-2.5 rounded-md p-3', TINT[tone])}
    >
      <div className="flex min-w-0 flex-1 basis-72 gap-2.5">
        <Icon className="mt-0.5 size-4 shrink-0" />
        <div className="min-w-0 space-y-1">
          <p className="font-semibold">{title}</p>
          {children && <div className="space-y-1 text-ink">{children}</div>}
        </div>
      </div>
      {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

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
