import type { ReactNode } from 'react';
import { Failure } from '@/components/ui/states';
import { ExchangeView } from './exchange-view';
import { RefusalNotice } from './refusal-notice';
import type { Operation } from './use-operation';

/** Why the last call failed or was refused, if it was, and what went over the wire. */
export function OperationOutcome<Output>({ operation: { data, error } }: { operation: Operation<Output> }): ReactNode {
  return (
    <>
      <Failure title="The call failed" error={error} />
      <RefusalNotice refusal={data?.refusal} />
      {data && <ExchangeView exchange={data} />}
    </>
  );
}
