import type { ReactNode } from 'react';
import { Failure } from '@/components/ui/states';
import { ExchangeView } from './exchange-view';
import { RefusalNotice } from './refusal-notice';
import type { Exchange } from './use-operation';

/** Why the last call failed or was refused, if it was, and what went over the wire. */
export function OperationOutcome({
  operation: { data, error },
  fields,
}: {
  operation: { data: Exchange | undefined; error: Error | null };
  fields?: string[];
}): ReactNode {
  return (
    <>
      <Failure title="The call failed" error={error} />
      <RefusalNotice refusal={data?.refusal} fields={fields} />
      {data && <ExchangeView exchange={data} />}
    </>
  );
}
