import { type ReactNode, useState } from 'react';
import { Failure } from '@/components/ui/states';
import { ExchangeView } from './exchange-view';
import { RefusalNotice } from './refusal-notice';
import type { Exchange } from './use-operation';

export interface Outcome {
  data: Exchange | undefined;
  error: Error | null;
}

/** A call's outcome, less a refusal or failure from before what it was about reached its present `state`. */
export function useFreshOutcome({ data, error }: Outcome, state: unknown): Outcome {
  const setback = data?.refusal ?? error;
  const [met, setMet] = useState({ setback, state });
  if (met.setback !== setback) setMet({ setback, state });
  const isStale = setback && met.setback === setback && met.state !== state;
  return isStale ? { data: undefined, error: null } : { data, error };
}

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
