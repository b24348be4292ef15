import type { KeyObject } from 'node:crypto';
import type { Worker } from 'node:worker_threads';
import { messageOf } from '@/lib/base/startup-error';
import { startThread, type ThreadProgram } from '@/lib/base/thread';

/** Enough to be worth a message, and few enough that the thread starts on them while more are made. */
const JOBS_PER_MESSAGE = 8;

export interface Signer {
  options: { digest: string | null; key: KeyObject; dsaEncoding: 'ieee-p1363' };
  signHere(message: string): string;
}

interface Job {
  signer: Signer;
  message: string;
  resolve(signature: string): void;
}

type Order = [options: Signer['options'], message: string];

const signOnRequest: ThreadProgram<undefined> = (port, _data, load) => {
  const { sign } = load('node:crypto') as typeof import('node:crypto');
  port.on('message', (orders: Order[]) =>
    port.postMessage(
      orders.map(([options, message]) => sign(options.digest, Buffer.from(message), options).toString('base64url')),
    ),
  );
};

const report = (error: unknown): void =>
  console.error(`The signing thread failed, so signing is slower: ${messageOf(error)}`);

function signHere(jobs: Job[]): void {
  for (const { signer, message, resolve } of jobs) resolve(signer.signHere(message));
}

/** Signs on another core, several at a time: handing one signature to Node's own pool costs as much as making it. */
export class SigningThread {
  private readonly waiting: Job[] = [];
  /** Oldest first, as the thread answers them. */
  private readonly sent: Job[][] = [];
  private worker: Worker | undefined;
  private hasEnded = false;

  constructor(private readonly start: typeof startThread = startThread) {}

  sign(signer: Signer, message: string): Promise<string> {
    return new Promise((resolve) => {
      const count = this.waiting.push({ signer, message, resolve });
      if (count === JOBS_PER_MESSAGE) this.dispatch();
      // A tick asked for by a promise comes when all promises have run, so no other job is about to join.
      else if (count === 1) queueMicrotask(() => process.nextTick(() => this.dispatch()));
    });
  }

  /** Unless the thread is at work, a few are quicker made here. So a quiet server never starts it. */
  private dispatch(): void {
    const jobs = this.waiting.splice(0);
    const enough = this.sent.length > 0 ? 1 : JOBS_PER_MESSAGE;
    if (this.hasEnded || jobs.length < enough) {
      signHere(jobs);
      return;
    }
    const isFirst = this.sent.push(jobs) === 1;
    try {
      this.worker ??= this.open();
      if (isFirst) this.worker.ref();
      this.worker.postMessage(jobs.map(({ signer, message }): Order => [signer.options, message]));
    } catch (error) {
      report(error);
      this.worker?.unref();
      this.end();
    }
  }

  /** From here on everything is signed on the main thread, beginning with what the other had. */
  private end(): void {
    this.hasEnded = true;
    signHere(this.sent.splice(0).flat());
  }

  private open(): Worker {
    const worker = this.start(signOnRequest, undefined);
    worker.on('message', (signatures: string[]) => {
      const jobs = this.sent.shift() ?? [];
      for (const [at, signature] of signatures.entries()) jobs[at]?.resolve(signature);
      if (this.sent.length === 0) worker.unref();
    });
    worker.on('error', report);
    worker.on('exit', () => this.end());
    return worker;
  }
}
