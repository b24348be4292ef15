import type { Control } from '@/components/api/http';
import type { Call, Exchange } from '@/components/api/use-operation';
import { CONSENT_POLL_MS } from '@/components/consent/use-consents';
import { SECOND_MS } from '@/lib/base/clock';
import type { RefusalError } from '@/lib/base/refusal';
import type { ConsentOutcome, ConsentStatus } from '@/lib/runtime/page-types';
import { SCRIPTS, type ScriptName, type Steps } from './scripts';

/** Each refusal is an entry in the ledger, so after these the person says when to try again. */
const MAX_UNASKED_RETRIES = 3;
const MAX_UNASKED_WAIT_SECONDS = 5;
const MAX_EXCHANGES = 12;

/** All that is known of an errand. It is plain data, which the tab keeps over a reload. */
export interface Progress {
  script: ScriptName;
  terms: unknown;
  /** What each step that has ended gave. */
  results: unknown[];
  exchanges: Exchange[];
  /** The latest request for consent, as it was last read. */
  consent?: ConsentOutcome;
  /** True from a lost answer until the next that comes. */
  isLost?: boolean;
  /** True while it waits to be told to try again. */
  isPaused?: boolean;
  ending?: { done?: string; failure?: string };
}

export interface Surroundings {
  send: Call;
  control: Control;
  note(change: Partial<Progress>): void;
  /** Settles when the person says to try again. */
  resumed(): Promise<void>;
}

class Stopped extends Error {}

const sleep = (milliseconds: number): Promise<void> => new Promise((wake) => setTimeout(wake, milliseconds));

/** The id of the bank's question that a refusal waits for, if it does. */
export const challengeIn = (refusal: RefusalError | undefined): string | undefined =>
  refusal?.code === 'payment_action_required' ? refusal.approval_url?.split('/').at(-1) : undefined;

/**
 * Plays an agent that asks, waits for the owner's decision, and acts, from wherever it had got to. A call whose outcome
 * is not known is only ever sent again unchanged, which the seller answers without doing it twice.
 */
export async function runErrand(progress: Progress, { send, control, note, resumed }: Surroundings): Promise<void> {
  let { results, exchanges } = progress;
  let stepsTaken = 0;
  const asked: string[] = [];

  async function once<Result>(step: () => Promise<Result>): Promise<Result> {
    if (stepsTaken === results.length) {
      results = [...results, await step()];
      note({ results });
    }
    return results[stepsTaken++] as Result;
  }

  /** Polls until a read gives something. */
  async function until<Found>(read: () => Promise<Found | undefined>): Promise<Found> {
    for (;;) {
      const found = await read().catch(() => undefined);
      if (found !== undefined) return found;
      await sleep(CONSENT_POLL_MS);
    }
  }

  const decision = (id: string): Promise<ConsentStatus> =>
    until(async () => {
      const consent = await control('GET /consents/:id', { id });
      note({ consent });
      return consent.status === 'pending' ? undefined : consent.status;
    });

  const settled = ({ correlation_id }: RefusalError): Promise<true> =>
    until(async () => {
      const { checkouts } = await control('GET /checkouts', { status: 'processing' });
      return checkouts.some((checkout) => checkout.correlation_id === correlation_id) ? undefined : true;
    });

  async function beforeRetry(retries: number, refusal: RefusalError | undefined): Promise<unknown> {
    const [challenge, seconds] = [challengeIn(refusal), refusal?.retry_after ?? 1];
    if (retries < MAX_UNASKED_RETRIES) {
      if (challenge) return decision(challenge);
      if (refusal?.code === 'payment_processing') return settled(refusal);
      if (seconds <= MAX_UNASKED_WAIT_SECONDS) return sleep(seconds * SECOND_MS);
    }
    note({ isPaused: true });
    await resumed();
    return note({ isPaused: false });
  }

  const steps: Steps = {
    call: (...call) =>
      once(async () => {
        for (let retries = 0; ; retries++) {
          const exchange = await send(...call).catch(() => undefined);
          if (exchange) exchanges = [...exchanges, exchange].slice(-MAX_EXCHANGES);
          note({ exchanges, isLost: !exchange });
          if (exchange?.output !== undefined) return exchange.output;
          if (exchange && !exchange.refusal?.retryable) throw new Stopped();
          await beforeRetry(retries, exchange?.refusal);
        }
      }),
    async approval(consentId) {
      asked.push(consentId);
      if (['denied', 'expired'].includes(await once(() => decision(consentId)))) throw new Stopped();
    },
  };

  note({ isPaused: false });
  try {
    note({ ending: { done: await SCRIPTS[progress.script](steps, progress.terms as never) } });
  } catch (error) {
    // An approval that this errand will never spend should not be left for something else to.
    await Promise.allSettled(asked.map((id) => control('DELETE /consents/:id', { id })));
    note({ ending: error instanceof Stopped ? {} : { failure: (error as Error).message } });
  }
}
