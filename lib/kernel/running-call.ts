import { setTimeout as sleep } from 'node:timers/promises';
import { sandboxTime } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import type { Links } from '@/lib/base/links';
import { Refusal } from '@/lib/base/refusal';
import type { SandboxScope } from '@/lib/db/batch';
import type { Reader, SandboxRow } from '@/lib/db/client';
import { UnitOfWork } from '@/lib/ledger/append';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import type { Call, Caller, CallUnit, News } from './call';
import type { Effect } from './effects';
import type { CallKey, Invocation, Kernel, Loss, Outcome } from './invocation';
import { chargeStranger, entryQuota } from './stranger-quota';

type Output = Record<string, unknown>;

/** Ends a handler whose twin, sent at the same moment, was answered first. */
export class AlreadyAnswered extends Error {
  constructor(readonly outcome: Outcome) {
    super('The call has already been answered');
  }
}

/** One call on its way through `invoke`, which fills in the mutable members stage by stage. */
export class RunningCall implements Call<Output>, CallKey {
  readonly links: Links;
  readonly read: Reader;
  readonly keys: Kernel['keys'];
  readonly vault: Kernel['vault'];
  readonly clock: Kernel['clock'];
  readonly newId: Kernel['newId'];

  readonly operationName: string | undefined;

  sandbox: SandboxRow;
  correlationId: string;
  caller: Caller | undefined;
  fingerprint: string | undefined;
  exercise: string | undefined;
  effects: readonly Effect[] = [];
  loss: Loss | undefined;
  warnings: string[] = [];
  description: string | undefined;
  feePercent: number | undefined;
  input: Record<string, unknown> | undefined;
  readonly entries: number[] = [];
  readonly told: News[] = [];
  /** Set once the handler's last unit is on disk. */
  concluded: Outcome | undefined;
  private hasCommitted = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly invocation: Invocation,
  ) {
    ({ sandbox: this.sandbox, links: this.links } = invocation.requester);
    ({ keys: this.keys, vault: this.vault, clock: this.clock, newId: this.newId } = kernel);
    this.read = kernel.store.read;
    this.operationName = invocation.asked.operation?.name;
    this.correlationId = kernel.newId('cor');
  }

  get addressKey(): string {
    return this.vault.keyedHash('address', this.invocation.requester.address);
  }

  get maxWaitSeconds(): number {
    return this.invocation.maxWaitSeconds ?? LIMITS.waitSeconds;
  }

  now(): Date {
    return sandboxTime(this.sandbox, this.clock());
  }

  tell(news: News): void {
    this.told.push(news);
  }

  async negotiate(): Promise<string> {
    return (await this.invocation.negotiate?.()) ?? '';
  }

  async pause(milliseconds: number): Promise<void> {
    await this.kernel.script.after(this.sandbox);
    await sleep(milliseconds, undefined, { signal: this.kernel.stopping }).catch(() => {
      throw new Refusal('service_unavailable', 'The server is stopping, so the wait was cut short.');
    });
    this.sandbox = await findSandbox(this.read, this.sandbox.id);
  }

  hurry(seconds: number): Promise<void> {
    return this.kernel.faults.hurry(this, seconds);
  }

  commit<T>(work: (unit: CallUnit) => Promise<T>): Promise<T> {
    return this.inUnit(async (unit) => {
      if (!this.hasCommitted) await this.invocation.answers?.reserve?.(unit, this);
      return work(unit);
    });
  }

  private async inUnit<T>(work: (unit: CallUnit) => Promise<T>): Promise<T> {
    const charged = async (held: SandboxScope): Promise<{ value: T; seqs: number[] }> => {
      const unit = Object.assign(new UnitOfWork(this.kernel, held, this), { call: this });
      const headBefore = unit.sandbox.headSeq;
      const value = await work(unit);
      const written = unit.sandbox.headSeq - headBefore;
      // The owner no longer vouches for a lapsed credential, but no quota may keep it from its receipt.
      const isStranger = !this.caller?.vouched || (this.caller.lapse !== undefined && written > 0);
      // A payment under way must be able to settle, so only a call's first unit is charged.
      if (isStranger && !this.hasCommitted) {
        await chargeStranger(unit, entryQuota(unit), Math.max(1, written));
      }
      return { value, seqs: Array.from({ length: written }, (_, at) => headBefore + 1 + at) };
    };
    const retryKey = this.invocation.answers?.retryKey?.(this);
    const { value: result, seqs } = await this.kernel.store.commit(this.sandbox.id, charged, retryKey);
    this.hasCommitted = true;
    this.entries.push(...seqs);
    return result;
  }

  async conclude(work: (unit: CallUnit) => Promise<Output>): Promise<Output> {
    let output: Output = {};
    this.concluded = await this.settle(async (unit) => {
      output = await work(unit);
      return this.success(output);
    });
    return output;
  }

  /** Commits the unit that decides the outcome, with the protocol's record of that outcome. */
  settle(decide: (unit: CallUnit) => Promise<Outcome>): Promise<Outcome> {
    const { answers } = this.invocation;
    return this.inUnit(async (unit) => {
      const earlier = this.hasCommitted ? undefined : await answers?.recall(unit.db, this);
      if (earlier) throw new AlreadyAnswered(earlier);
      const outcome = await decide(unit);
      await answers?.keep(unit, this, outcome);
      return outcome;
    });
  }

  success(output: Output): Outcome {
    const { warnings, description } = this;
    const summary = this.invocation.asked.operation?.summarize(output) ?? '';
    return {
      ok: true,
      output: { ...output, ...(description && { description }), ...(warnings.length > 0 && { warnings }) },
      summary: description
        ? `${summary}
${description}`
        : summary,
    };
  }
}
