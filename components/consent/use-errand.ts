import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useControl } from '@/components/api/queries';
import { type AsBuyer, type Credential, type Exchange, useCall } from '@/components/api/use-operation';
import type { AgentOf, ConsentOutcome, InputOf, OperationName, OutputOf } from '@/lib/runtime/page-types';
import { CONSENT_POLL_MS } from './use-consents';

type Asked<Name extends OperationName> = [
  agent: AgentOf<Name>,
  name: Name,
  input: InputOf<Name>,
  credential?: Credential | AsBuyer,
];

/** A refusal or a no ends the errand at that step. */
export interface Steps {
  call<Name extends OperationName>(...asked: Asked<Name>): Promise<OutputOf<Name>>;
  approval(consentId: string): Promise<void>;
}

interface Progress {
  exchanges: Exchange[];
  /** The latest request for consent, as it was last read. */
  consent?: ConsentOutcome;
  /** Set while a call is held for a retry. Starting again would ask for a second approval. */
  held?: { error?: Error; retry(): void };
}

export interface Errand extends Progress {
  /** The script ends with the sentence that says what was done. */
  run(script: (steps: Steps) => Promise<string>): void;
  busy: boolean;
  done: string | undefined;
  error: Error | null;
}

class Stopped extends Error {}

/** Plays an agent that asks, waits for the owner's decision, and then acts. */
export function useErrand(): Errand {
  const [send, control] = [useCall(), useControl()];
  const [progress, setProgress] = useState<Progress>({ exchanges: [] });
  const note = (change: Partial<Progress>): void => setProgress((before) => ({ ...before, ...change }));

  async function holdForRetry(error?: Error): Promise<void> {
    await new Promise<void>((retry) => note({ held: { error, retry } }));
    note({ held: undefined });
  }

  async function call<Name extends OperationName>(...asked: Asked<Name>): Promise<OutputOf<Name>> {
    for (;;) {
      const exchange = await send(...asked).catch(holdForRetry);
      if (!exchange) continue;
      setProgress((before) => ({ ...before, exchanges: [...before.exchanges, exchange] }));
      if (exchange.output !== undefined) return exchange.output;
      if (!exchange.refusal?.retryable) throw new Stopped();
      const { code, approval_url: url } = exchange.refusal;
      // The retry tells how the bank's question was answered, whichever way that was.
      if (code === 'payment_action_required' && url) await decision(url.slice(url.lastIndexOf('/') + 1));
      else await holdForRetry();
    }
  }

  async function decision(consentId: string): Promise<ConsentOutcome['status']> {
    for (;;) {
      const consent = await control('GET /consents/:id', { id: consentId }).catch(holdForRetry);
      if (!consent) continue;
      note({ consent });
      if (consent.status !== 'pending') return consent.status;
      await new Promise((resolve) => setTimeout(resolve, CONSENT_POLL_MS));
    }
  }

  const { mutate, isPending, data, error } = useMutation({
    async mutationFn(script: (steps: Steps) => Promise<string>) {
      setProgress({ exchanges: [] });
      const asked: string[] = [];
      try {
        return await script({
          call,
          async approval(consentId) {
            asked.push(consentId);
            if (['denied', 'expired'].includes(await decision(consentId))) throw new Stopped();
          },
        });
      } catch (error) {
        // An approval that this errand will never spend should not be left for something else to.
        await Promise.allSettled(asked.map((id) => control('DELETE /consents/:id', { id })));
        throw error;
      }
    },
  });
  return {
    ...progress,
    run: mutate,
    busy: isPending && !progress.held,
    done: data,
    error: error instanceof Stopped ? null : error,
  };
}
