'use client';

import { useQuery, useQueryClient } from '@tanstack/react-query';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { type ComponentProps, createContext, type ReactNode, useContext, useEffect, useMemo, useRef } from 'react';
import { getDocument } from '@/components/api/http';
import { refreshLiveQueries, STATUS_KEY } from '@/components/api/query-client';
import { splitSandboxPath } from '@/lib/base/links';
import type { PageContext, SandboxStatus } from '@/lib/runtime/page-types';
import { ClockProvider } from './clock';

const POLL_MS = 1000;

export interface Sandbox extends Omit<PageContext, 'sandbox'> {
  /** Without its time, so that only what calls `useNow` is drawn again every second. */
  sandbox: Omit<SandboxStatus, 'now'>;
  isOwner: boolean;
  /** Why the last poll failed, if it did. */
  outage: string | undefined;
}

const SandboxContext = createContext<Sandbox | undefined>(undefined);

export function useSandbox(): Sandbox {
  const sandbox = useContext(SandboxContext);
  if (!sandbox) throw new Error('useSandbox needs a SandboxProvider above it.');
  return sandbox;
}

/** Polls the sandbox, and refreshes every live query when its ledger grows or the server comes back. */
export function SandboxProvider({ context, children }: { context: PageContext; children: ReactNode }): ReactNode {
  const client = useQueryClient();
  const { data: status, error } = useQuery({
    queryKey: [STATUS_KEY, context.sandbox.id],
    queryFn: () => getDocument(context.basePath, '/api/sandbox'),
    initialData: context.sandbox,
    refetchInterval: POLL_MS,
    staleTime: 0,
  });
  const { id, head, frozen, strict, scripted } = status;
  const outage = error?.message;

  const shownHead = useRef<number | undefined>(head);
  useEffect(() => {
    if (!outage && shownHead.current !== head) void refreshLiveQueries(client);
    shownHead.current = outage ? undefined : head;
  }, [client, head, outage]);

  const value = useMemo(
    () => ({
      ...context,
      sandbox: { id, head, frozen, strict, scripted, rescaled: context.sandbox.rescaled },
      isOwner: context.viewer?.ownsSandbox ?? false,
      outage,
    }),
    [context, id, head, frozen, strict, scripted, outage],
  );
  return (
    <SandboxContext value={value}>
      <ClockProvider reading={status.now} frozen={frozen}>
        {children}
      </ClockProvider>
    </SandboxContext>
  );
}

export function pageHref(basePath: string, path: string): string {
  return path === '/' ? basePath || '/' : basePath + path;
}

/** The open page's path below its sandbox's base. */
export function usePagePath(): string {
  return splitSandboxPath(usePathname()).path;
}

/** A link to a page of the open sandbox. */
export function SandboxLink({
  to,
  className = 'link',
  ...rest
}: Omit<ComponentProps<typeof Link>, 'href'> & { to: `/${string}` }): ReactNode {
  return <Link href={pageHref(useSandbox().basePath, to)} prefetch={false} className={className} {...rest} />;
}
