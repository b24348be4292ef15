import { skipToken, type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { QueryView } from '@/components/ui/states';
import type { AgentOf, InputOf, OperationName, OutputOf } from '@/lib/runtime/page-types';
import { LIVE_KEY } from './query-client';
import { RefusalNotice } from './refusal-notice';
import { keepInTab, keptInTab } from './tab-storage';
import { type AsBuyer, type Credential, type Exchange, useCall } from './use-operation';

export type Reading<Output> = UseQueryResult<Exchange<Output>>;

interface Options {
  /** Asks again whenever the ledger grows, so it is only for operations that write nothing there. */
  live?: boolean;
  credential?: Credential | AsBuyer;
}

/** Calls an operation that reads, as soon as it is shown and has its input. */
export function useReading<Name extends OperationName>(
  agent: AgentOf<Name>,
  name: Name,
  input: InputOf<Name> | undefined,
  { live, credential }: Options = {},
): Reading<OutputOf<Name>> {
  const call = useCall();
  return useQuery<Exchange<OutputOf<Name>>>({
    queryKey: [live ? LIVE_KEY : 'reading', useSandbox().basePath, agent, name, input, credential],
    queryFn: input === undefined ? skipToken : () => call(agent, name, input, credential),
    // A refusal grows the ledger, so asking again after one would never end.
    enabled: (query) => !query.state.data?.refusal,
    gcTime: 0,
  });
}

interface Props<Output> {
  reading: Reading<Output>;
  what: string;
  children(output: Output, exchange: Exchange<Output>): ReactNode;
}

export function ReadingView<Output>({ reading, what, children }: Props<Output>): ReactNode {
  return (
    <QueryView query={reading} what={what}>
      {(exchange) =>
        exchange.output === undefined ? (
          <div className="space-y-3">
            <RefusalNotice refusal={exchange.refusal} />
            <Button small busy={reading.isFetching} onClick={() => reading.refetch()}>
              Ask again
            </Button>
          </div>
        ) : (
          children(exchange.output, exchange)
        )
      }
    </QueryView>
  );
}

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
