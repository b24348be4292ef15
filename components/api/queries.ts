import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import type { ControlArguments, ControlInput, ControlOutput, ControlRoute, DocumentAt } from '@/lib/runtime/page-types';
import { type Control, controlAt, getDocument, type Path } from './http';
import { LIVE_KEY } from './query-client';

interface Options {
  enabled?: boolean;
  /** Shows the last answer until this one arrives. */
  keepPrevious?: boolean;
  /** For what can change without a ledger entry. */
  everyMs?: number;
}

function useGet<Data>(
  queryKey: unknown[],
  queryFn: () => Promise<Data>,
  { enabled, keepPrevious, everyMs }: Options,
): UseQueryResult<Data> {
  return useQuery<Data>({
    queryKey,
    queryFn,
    enabled,
    refetchInterval: everyMs,
    staleTime: Number.POSITIVE_INFINITY,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

/** Reads a path below the sandbox's base, and again whenever the ledger grows. */
export function useLive<At extends Path>(path: At, options: Options = {}): UseQueryResult<DocumentAt<At>> {
  const { basePath } = useSandbox();
  return useGet([LIVE_KEY, basePath, path], () => getDocument(basePath, path), options);
}

/** Reads, once, a path whose answer does not depend on the ledger. */
export function useDocument<At extends Path>(path: At, options: Options = {}): UseQueryResult<DocumentAt<At>> {
  const { basePath } = useSandbox();
  return useGet(['document', basePath, path], () => getDocument(basePath, path), options);
}

export function useControl(): Control {
  return controlAt(useSandbox().basePath);
}

export type ControlRead = Extract<ControlRoute, `GET ${string}`>;

/** Reads from the control API, and again whenever the ledger grows. It asks nothing unless the viewer is the owner. */
export function useOwned<Route extends ControlRead>(
  route: Route,
  input: ControlInput<Route>,
  { enabled = true, ...options }: Options = {},
): UseQueryResult<ControlOutput<Route>> {
  const { basePath, isOwner } = useSandbox();
  const read = () => controlAt(basePath)(route, ...([input] as ControlArguments<Route, [AbortSignal?]>));
  return useGet([LIVE_KEY, basePath, route, input], read, { ...options, enabled: enabled && isOwner });
}
