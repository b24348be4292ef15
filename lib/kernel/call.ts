import type { Links } from '@/lib/base/links';
import { Refusal } from '@/lib/base/refusal';
import type { Reader, SandboxRow } from '@/lib/db/client';
import type { Core, UnitOfWork } from '@/lib/ledger/append';
import type { Effect } from './effects';

export interface Caller {
  /** The owner calls only in the place of an order's buyer, and then has that buyer's `actor`. */
  kind: 'token' | 'signer' | 'oauth' | 'owner';
  /** As the ledger shows it. */
  name: string;
  /** Kind and name together. Callers with the same actor are the same agent. */
  actor: string;
  authorizationId: string;
  /** Whether the owner issued or pinned its credential. */
  vouched: boolean;
  /** Of the key that signed its envelope. */
  keyThumbprint?: string;
  /** The key of the OAuth client that it is. */
  oauthClient?: string;
  /** Set when the credential is itself a mandate. */
  mandateId?: string;
  /** Why the credential no longer counts, when it is genuine but expired or revoked. */
  lapse?: Refusal;
}

/** How a request or a mandate stands, as an answer makes it known to its caller. */
export interface News {
  about: 'consent' | 'mandate';
  id: string;
  status: string;
}

/** What a call set out to do. */
export interface Attempted {
  readonly operationName: string | undefined;
  /** Worked out only where a fault is armed or a run is being played. */
  readonly effects: readonly Effect[];
}

/** All that a handler may touch. */
export interface Call<Output = unknown> extends Attempted, Pick<Core, 'keys' | 'vault' | 'clock' | 'newId'> {
  /** As it was when the call arrived. A unit has it fresh. */
  readonly sandbox: SandboxRow;
  readonly links: Links;
  readonly read: Reader;
  readonly caller: Caller | undefined;
  /** A keyed hash of the client's address. */
  readonly addressKey: string;
  readonly correlationId: string;
  /** What a fault adds to each quote that this call signs. */
  readonly feePercent: number | undefined;
  /** By the sandbox's clock. */
  now(): Date;
  /** The most real time that the caller will wait for an answer. */
  readonly maxWaitSeconds: number;
  /** Lets real time pass, in which a scenario's person may act. Then `sandbox` is as it now stands. */
  pause(milliseconds: number): Promise<void>;
  /** Counts these seconds towards the landing of late calls, without their passing. */
  hurry(seconds: number): Promise<void>;
  /** Notes that the answer tells the caller this, so that a run can hold it to what it knew. */
  tell(news: News): void;
  /** Agrees terms with the caller, in a protocol that has any. It may use the network, so it never runs in a unit. */
  negotiate(): Promise<string>;
  /** A unit on the way to the answer. */
  commit<T>(work: (unit: CallUnit) => Promise<T>): Promise<T>;
  /** The last unit. The protocol stores the answer in it, so that a change and its answer are never parted. */
  conclude(work: (unit: CallUnit) => Promise<Output>): Promise<Output>;
}

/** A unit that a call commits, and so one that knows who is asking. */
export interface CallUnit extends UnitOfWork {
  readonly call: Call;
}

export function identified(call: Pick<Call, 'caller'>): Caller {
  if (!call.caller)
    throw new Refusal('authorization_missing', 'This operation needs a bearer token, and the request has none.');
  return call.caller;
}

export function factsOfCaller(caller: Caller | undefined): {
  actor: string | null;
  actor_kind?: string;
  authorization_id?: string;
} {
  return caller
    ? { actor: caller.name, actor_kind: caller.kind, authorization_id: caller.authorizationId }
    : { actor: null };
}
