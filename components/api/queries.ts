import {
  keepPreviousData,
  type UseMutationOptions,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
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

/** Reads from the control API, and again whenever the ledger grows. It asks only for the owner, once it has its input. */
export function useOwned<Route extends ControlRead>(
  route: Route,
  input: ControlInput<Route> | false | undefined,
  options: Pick<Options, 'everyMs'> = {},
): UseQueryResult<ControlOutput<Route>> {
  const { basePath, isOwner } = useSandbox();
  const read = () => controlAt(basePath)(route, ...([input] as ControlArguments<Route, [AbortSignal?]>));
  return useGet([LIVE_KEY, basePath, route, input], read, { ...options, enabled: Boolean(input) && isOwner });
}

/** A control action, for a button to carry out. */
export function useAction<Route extends ControlRoute>(
  route: Route,
  options?: UseMutationOptions<ControlOutput<Route>, Error, ControlInput<Route>>,
): UseMutationResult<ControlOutput<Route>, Error, ControlInput<Route>> {
  const control = useControl();
  return useMutation({
    mutationFn: (input) => control(route, ...([input] as ControlArguments<Route, [AbortSignal?]>)),
    ...options,
  });
}

/** Each seller's name, by its merchant id. */
export function useSellers(): Record<string, string> {
  const agents = useDocument('/api/agents').data?.agents ?? [];
  return Object.fromEntries(agents.flatMap(({ merchant_id, name }) => (merchant_id ? [[merchant_id, name]] : [])));
}
