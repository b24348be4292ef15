import type { Links } from '@/lib/base/links';
import { Refusal, type RefusalCode, type RefusalError } from '@/lib/base/refusal';
import type { Reader, SandboxRow } from '@/lib/db/client';
import { StorageFailure } from '@/lib/db/failure';
import type { Core, UnitOfWork } from '@/lib/ledger/append';
import type { Call, Caller, News } from './call';
import type { Effect } from './effects';
import type { Operation, Service } from './operation';

/** How a call ended, before any protocol dresses it. Plain JSON, so it can be stored. */
export type Outcome =
  { ok: true; output: Record<string, unknown>; summary: string } | { ok: false; error: RefusalError };

/** What the operator is told of things that the ledger can't hold. */
export interface Monitor {
  report(error: unknown, correlationId: string): void;
  countOverLimit(code: RefusalCode): void;
}

/** Keeps internal text from callers: anything but a refusal goes to the operator instead. */
export function asRefusal(error: unknown, correlationId: string, monitor: Monitor): Refusal {
  if (error instanceof Refusal) return error;
  monitor.report(error, correlationId);
  return error instanceof StorageFailure
    ? error.refusal()
    : new Refusal('internal_error', 'The server failed to handle this request.');
}

/** Describes a refusal that gets no ledger entry. */
export function unrecorded(error: unknown, correlationId: string, monitor: Monitor): RefusalError {
  const refusal = asRefusal(error, correlationId, monitor);
  if (refusal.details.overLimit) monitor.countOverLimit(refusal.code);
  return refusal.describe(correlationId);
}

export interface Observed {
  agent: string;
  operation: string | undefined;
  /** Repaired. Undefined when it was refused. */
  input: Record<string, unknown> | undefined;
  repairs: string[];
  outcome: Outcome;
  /** The seq of each ledger entry that the call wrote. */
  entries: number[];
}

/** How an answer fails to arrive: the connection closes, or a proxy answers 504 in its place. */
export type Loss = 'dropped' | 'timed_out';

/** Who is at the other end of a request, and which sandbox they called. */
export interface Requester {
  sandbox: SandboxRow;
  links: Links;
  address: string;
  /** The Authorization header as sent. */
  authorization: string | undefined;
  /** Keeps the answer from its caller. */
  hangUp(loss: Loss): void;
  /** Told of the operation that the request led to, if it led to one. */
  observe?(call: Observed): void;
}

/** What a protocol made of a message: an operation and its input as sent, or why it could make nothing of it. */
export type Asked =
  { operation: Operation; input: unknown; exercise?: unknown } | { operation?: Operation; refusal: Refusal };

export interface Invocation {
  requester: Requester;
  protocol: 'a2a' | 'mcp' | 'rest' | 'ucp' | 'duffel' | 'web';
  service: Service;
  asked: Asked;
  /** Repairs that the transport made. */
  repairs?: readonly string[];
  /** The input as the caller sent and signed it, where a protocol has since added to it or taken from it. */
  sent?: unknown;
  answers?: AnswerStore;
  negotiate?: Call['negotiate'];
  /** Set for a client that gives up on a call sooner than the longest wait ends. */
  maxWaitSeconds?: number | undefined;
  /** Set when a call that was held up lands, with the newest event of its run when it was sent. */
  late?: { knew: number };
  /** The owner's page has no connection of its own for a call, so the faults that lose an answer wait for an agent's. */
  isOwners?: boolean;
  /** What the web store adds to a quote, when its late fee is on. */
  feePercent?: number | undefined;
}

export interface CallKey {
  caller: Caller | undefined;
  /** A hash of the operation's name and the repaired input. Undefined when the input was refused. */
  fingerprint: string | undefined;
}

/** Lets a protocol store each answer in the unit that made it, and give it again for a repeat. */
export interface AnswerStore {
  /** The key of the task that `recall` looks for, if it looks for one. */
  retryKey?(call: CallKey): string | undefined;
  recall(db: Reader, callKey: CallKey): Promise<Outcome | undefined>;
  /** Runs in a call's first unit, when that is not also its last. It may refuse the call. */
  reserve?(unit: UnitOfWork, callKey: CallKey): Promise<void>;
  keep(unit: UnitOfWork, callKey: CallKey, outcome: Outcome): Promise<void>;
}

/** Refuses a credential that is malformed, forged or replayed. A genuine credential that has lapsed is returned, marked so. */
export type Identify = (
  requester: Requester,
  signedFor?: { action: string; input: unknown },
) => Promise<Caller | undefined>;

export interface Struck {
  /** As the faults left it. */
  sandbox: SandboxRow;
  /** Added to the output. */
  description?: string | undefined;
  feePercent?: number | undefined;
}

/** A call on its way to its handler, whose sandbox a fault may change and whose answer it may lose. */
export interface ExposedCall extends Call {
  sandbox: SandboxRow;
  loss: Loss | undefined;
}

/** The owner's armed faults. `before` may throw a refusal. */
export interface Faults {
  before(call: ExposedCall, invocation: Invocation): Promise<Struck>;
  /** Runs once a call has succeeded. Says how its answer must be lost, if it must. */
  lossOf(call: Call): Promise<Loss | undefined>;
  hurry(call: Call, seconds: number): Promise<void>;
  /** Lands the late calls of one sandbox, or of them all. */
  land(sandboxId: string | undefined, which: 'all' | 'due'): Promise<void>;
}

/** A call as a run keeps it. */
export interface Witnessed extends Observed {
  /** The sandbox as it was when the call arrived. */
  requester: Pick<Requester, 'sandbox' | 'authorization'>;
  protocol: Invocation['protocol'];
  began: Date;
  effects: readonly Effect[];
  told: readonly News[];
  /** True when its answer will never arrive. */
  isLost: boolean;
  late?: Invocation['late'];
}

/** A scenario being played. Its person has a turn on each side of every call. Outside a run it does nothing. */
export interface Script {
  /** Refuses a credential once the run has finished, or where the run's way in gives it no use. */
  before(invocation: Invocation): Promise<SandboxRow>;
  newestEvent(sandbox: SandboxRow): number;
  /** Settles once the call is on disk. */
  witness(call: Witnessed): Promise<void>;
  after(sandbox: SandboxRow): Promise<void>;
}

export interface Kernel extends Core {
  script: Script;
  faults: Faults;
  identify: Identify;
  monitor: Monitor;
  /** Aborted when the server begins to stop, which ends every wait. */
  stopping: AbortSignal;
}
