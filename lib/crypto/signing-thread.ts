import type { KeyObject } from 'node:crypto';
import type { Worker } from 'node:worker_threads';
import { startThread, type ThreadProgram } from '@/lib/base/thread';

/** Enough to be worth a message, and few enough that the thread starts on them while more are made. */
const JOBS_PER_MESSAGE = 8;

export interface SignerOptions {
  digest: string | null;
  key: KeyObject;
  dsaEncoding: 'ieee-p1363';
}

/** A key that the thread is told once, and then knows by its number. */
export interface Signer {
  options: SignerOptions;
  signHere(message: string): string;
}

interface Job {
  signer: Signer;
  message: string;
  resolve(signature: string): void;
}

type Order = [keyNumber: number, message: string, newKey?: SignerOptions];

const signOnRequest: ThreadProgram<undefined> = (port, _data, load) => {
  const { sign } = load('node:crypto') as typeof import('node:crypto');
  const keys: SignerOptions[] = [];
  port.on('message', (orders: Order[]) => {
    const signatures = orders.map(([keyNumber, message, newKey]) => {
      if (newKey) keys[keyNumber] = newKey;
      const key = keys[keyNumber] as SignerOptions;
      return sign(key.digest, Buffer.from(message), key).toString('base64url');
    });
    port.postMessage(signatures);
  });
};

const signHere = (jobs: Job[]): void => {
  for (const { signer, message, resolve } of jobs) resolve(signer.signHere(message));
};

/** Signs on another core, several at a time: handing one signature to Node's own pool costs as much as making it. */
export class SigningThread {
  private waiting: Job[] = [];
  private running: { worker: Worker; sent: Job[][]; keyNumbers: Map<Signer, number> } | undefined;
  private hasFailed = false;

  constructor(private readonly start: typeof startThread = startThread) {}

  sign(signer: Signer, message: string): Promise<string> {
    return new Promise((resolve) => {
      const count = this.waiting.push({ signer, message, resolve });
      if (count === JOBS_PER_MESSAGE) this.send();
      // A tick asked for by a promise comes when all promises have run, so no other is about to join.
      else if (count === 1) queueMicrotask(() => process.nextTick(() => this.finish()));
    });
  }

  /** Unless the thread is at work, a few are quicker made here. So a quiet server never starts it. */
  private finish(): void {
    if (this.running?.sent.length && this.waiting.length > 0) this.send();
    else signHere(this.waiting.splice(0));
  }

  private send(): void {
    const jobs = this.waiting.splice(0);
    if (this.hasFailed) {
      signHere(jobs);
      return;
    }
    this.running ??= this.open();
    const { worker, sent, keyNumbers } = this.running;
    const orders = jobs.map(({ signer, message }): Order => {
      const known = keyNumbers.get(signer);
      if (known !== undefined) return [known, message];
      keyNumbers.set(signer, keyNumbers.size);
      return [keyNumbers.size - 1, message, signer.options];
    });
    if (sent.push(jobs) === 1) worker.ref();
    worker.postMessage(orders);
  }

  private open(): NonNullable<SigningThread['running']> {
    const worker = this.start(signOnRequest, undefined);
    const sent: Job[][] = [];
    worker.on('message', (signatures: string[]) => {
      const jobs = sent.shift() ?? [];
      for (const [at, signature] of signatures.entries()) jobs[at]?.resolve(signature);
      if (sent.length === 0) worker.unref();
    });
    worker.on('error', (error) => console.error(`The signing thread failed, so signing is slower: ${error.message}`));
    worker.on('exit', () => {
      this.hasFailed = true;
      signHere(sent.splice(0).flat());
    });
    return { worker, sent, keyNumbers: new Map() };
  }
}
