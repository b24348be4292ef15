import { type MessagePort, Worker } from 'node:worker_threads';

export type ThreadProgram<Data> = (port: MessagePort, data: Data, load: NodeJS.Require) => void;

/** The program is sent as text, so that no bundle needs a file for it. It can use nothing but its parameters. */
export function startThread<Data>(program: ThreadProgram<Data>, data: Data): Worker {
  const source = `const { parentPort, workerData } = require('node:worker_threads'); (${program})(parentPort, workerData, require);`;
  return new Worker(source, {
    eval: true,
    workerData: data,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });
}
