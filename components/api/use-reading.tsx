import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { QueryView } from '@/components/ui/states';
import type { AgentOf, InputOf, OperationName, OutputOf } from '@/lib/runtime/page-types';
import { LIVE_KEY } from './query-client';
import { RefusalNotice } from './refusal-notice';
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
