import { createRequire } from 'node:module';
import type { Worker } from 'node:worker_threads';
import type { Model, Options, Solution } from 'yalps';
import { startThread, type ThreadProgram } from '@/lib/base/thread';

type Problem = Model<number, string | number>;

const solveOnRequest: ThreadProgram<string> = (port, library, load) => {
  const { solve } = load(library) as typeof import('yalps');
  port.on('message', ([problem, options]: [Problem, Options]) => port.postMessage(solve(problem, options)));
};

type Waiting = { resolve(solution: Solution<number>): void; reject(error: Error): void };

let thread: { worker: Worker; waiting: Waiting[] } | undefined;

function start(): NonNullable<typeof thread> {
  const worker = startThread(solveOnRequest, createRequire(import.meta.url).resolve('yalps'));
  const waiting: Waiting[] = [];
  worker.on('message', (solution: Solution<number>) => {
    waiting.shift()?.resolve(solution);
    if (waiting.length === 0) worker.unref();
  });
  worker.on('error', (error: Error) => {
    thread = undefined;
    for (const { reject } of waiting) reject(error);
  });
  return { worker, waiting };
}

/** Solves an integer programme on a thread of its own, since a search can't be paused and would hold up every sandbox. */
export function solveApart(problem: Problem, options: Options): Promise<Solution<number>> {
  thread ??= start();
  const { worker, waiting } = thread;
  worker.ref();
  worker.postMessage([problem, options]);
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}
