import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { type Method, request } from './http';
import { LIVE_KEY } from './query-client';

export type Path = `/${string}`;

interface Options {
  enabled?: boolean;
  /** Shows the last path's answer until this one's arrives. */
  keepPrevious?: boolean;
  /** For what can change without a ledger entry. */
  everyMs?: number;
}

function useGet<Data>(kind: string, path: Path, { enabled, keepPrevious, everyMs }: Options): UseQueryResult<Data> {
  const url = useSandbox().basePath + path;
  return useQuery<Data>({
    queryKey: [kind, url],
    queryFn: () => request<Data>('GET', url),
    enabled,
    refetchInterval: everyMs,
    staleTime: Number.POSITIVE_INFINITY,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

/** Reads a path below the sandbox's base, and again whenever the ledger grows. */
export function useLive<Data>(path: Path, options: Options = {}): UseQueryResult<Data> {
  return useGet(LIVE_KEY, path, options);
}

/** Reads, once, a path whose answer does not depend on the ledger. */
export function useDocument<Data>(path: Path, options: Options = {}): UseQueryResult<Data> {
  return useGet('document', path, options);
}

export type Control = <Answer>(method: Method, path: Path, body?: object, signal?: AbortSignal) => Promise<Answer>;

/** Calls the control API, with the owner's cookie. */
export function useControl(): Control {
  const { basePath } = useSandbox();
  return (method, path, body, signal) => request(method, `${basePath}/api/control${path}`, body, signal);
}
