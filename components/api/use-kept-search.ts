import { skipToken, useQuery, useQueryClient } from '@tanstack/react-query';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import type { AgentOf, InputOf, OperationName, OutputOf } from '@/lib/runtime/page-types';
import { keepInTab, keptInTab } from './tab-storage';
import { type Exchange, useCall } from './use-operation';
import type { Reading } from './use-reading';

const STORE = 'searches';
const MAX_KEPT = 10;

export interface KeptSearch<Name extends OperationName> {
  reading: Reading<OutputOf<Name>>;
  /** Asks anew, and keeps that answer instead. */
  renew(input: InputOf<Name>): Promise<Exchange<OutputOf<Name>>>;
}

/**
 * Calls an operation that gives quotes, unless this tab has its answer already, so that reload and Back show the same
 * quotes and use none of a visitor's allowance. It asks nothing while `input` is undefined.
 */
export function useKeptSearch<Name extends OperationName>(
  agent: AgentOf<Name>,
  name: Name,
  input: InputOf<Name> | undefined,
): KeptSearch<Name> {
  type Kept = [key: string, exchange: Exchange<OutputOf<Name>>];
  const [call, client, { sandbox, isOwner }] = [useCall(), useQueryClient(), useSandbox()];
  const keyOf = (asked: unknown): string => JSON.stringify([sandbox.id, isOwner, agent, name, asked]);
  const stored = (): Kept[] => (keptInTab(STORE) as Kept[] | undefined) ?? [];
  const without = (key: string): Kept[] => stored().filter(([other]) => other !== key);

  async function search(asked: InputOf<Name>): Promise<Kept[1]> {
    const key = keyOf(asked);
    const exchange = stored().find(([other]) => other === key)?.[1] ?? (await call(agent, name, asked));
    if (!exchange.refusal) keepInTab(STORE, [...without(key), [key, exchange]].slice(-MAX_KEPT));
    return exchange;
  }

  const reading = useQuery<Kept[1]>({
    queryKey: [STORE, keyOf(input)],
    queryFn: input === undefined ? skipToken : () => search(input),
    refetchOnWindowFocus: false,
  });

  function renew(asked: InputOf<Name>): Promise<Kept[1]> {
    keepInTab(STORE, without(keyOf(asked)));
    return client.fetchQuery({ queryKey: [STORE, keyOf(asked)], queryFn: () => search(asked), staleTime: 0 });
  }
  return { reading, renew };
}
