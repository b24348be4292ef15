import { useState } from 'react';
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
