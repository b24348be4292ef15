import type { ReactNode } from 'react';
import { Failure } from '@/components/ui/states';
import { ExchangeView } from './exchange-view';
import { RefusalNotice } from './refusal-notice';
import type { Outcome } from './use-fresh-outcome';

/** Why the last call failed or was refused, if it was, and what went over the wire. */
export function OperationOutcome({ operation, fields }: { operation: Outcome; fields?: string[] }): ReactNode {
  const { data, error } = operation;
  return (
    <>
      <Failure title="The call failed" error={error} />
      <RefusalNotice refusal={data?.refusal} fields={fields} />
      {data && <ExchangeView exchange={data} />}
    </>
  );
}
