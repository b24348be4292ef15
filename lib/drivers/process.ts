import { type ChildProcess, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import { SECOND_MS } from '@/lib/base/clock';
import { maskSecrets } from '@/lib/base/secrets';
import { unlessThrown } from '@/lib/base/unless-thrown';

const OUTPUT_KEPT = 16 * 1024;
const STDOUT_KEPT = 256 * 1024;
/** More is held than is kept, so that a secret at the cut is still whole when it is masked. */
const MARGIN = 16 * 1024;
/** EX_TEMPFAIL in sysexits.h: the command says that its provider was down. */
const OUTAGE_EXIT = 75;
const OUTPUT_BYTES = 64 * 1024 * 1024;
/** Its children inherit this, so that even one that left its process group can be found. */
const MARK = 'FAREGROUND_PROCESS';

interface Exit {
  /** Undefined when it exited with 0. */
  problem: string | undefined;
  outage: boolean;
  /** The end of what it printed. */
  output: string;
  /** The end of its standard output alone. */
  stdout: string;
}

function endOf(printed: Buffer, kept: number): string {
  const masked = maskSecrets(stripVTControlCharacters(printed.toString()));
  return masked.slice(printed.length === kept + MARGIN ? MARGIN / 2 : 0).slice(-kept);
}

function markedProcesses(mark: string): number[] {
  const isMarked = (pid: string): boolean | undefined =>
    unlessThrown(() => readFileSync(`/proc/${pid}/environ`, 'latin1').includes(`${MARK}=${mark}\0`));
  return existsSync('/proc/self/environ')
    ? readdirSync('/proc')
        .filter((name) => /^\d+$/.test(name) && isMarked(name))
        .map(Number)
    : [];
}

function endWithChildren({ pid }: ChildProcess, mark: string): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
  for (const target of [-pid, ...markedProcesses(mark)]) {
    try {
      process.kill(target, 'SIGKILL');
    } catch {
      // It has already ended.
    }
  }
}

/** Runs the agent with no shell to read its arguments, a Windows .cmd file too, and leaves none of its processes behind, however it ends. */
export function runProcess(
  [program = '', ...args]: string[],
  env: Record<string, string | undefined>,
  timeoutSeconds: number,
  stopped: AbortSignal,
): Promise<Exit> {
  const mark = randomUUID();
  const options = {
    env: { ...env, [MARK]: mark } as unknown as NodeJS.ProcessEnv,
    detached: process.platform !== 'win32',
  };
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let problem: string | undefined;
  let [tail, stdout, printed] = [Buffer.alloc(0), Buffer.alloc(0), 0];

  const end = (why: string | undefined): void => {
    problem ??= why;
    endWithChildren(child, mark);
  };
  const interrupt = (): void => end('was interrupted');
  const timer = setTimeout(
    () => end(`was still running after ${timeoutSeconds} s, and was ended`),
    timeoutSeconds * SECOND_MS,
  );
  stopped.addEventListener('abort', interrupt);
  if (stopped.aborted) interrupt();

  for (const stream of [child.stdout, child.stderr]) {
    stream?.on('data', (chunk: Buffer) => {
      tail = Buffer.concat([tail, chunk]).subarray(-OUTPUT_KEPT - MARGIN);
      if (stream === child.stdout) stdout = Buffer.concat([stdout, chunk]).subarray(-STDOUT_KEPT - MARGIN);
      printed += chunk.length;
      if (printed > OUTPUT_BYTES && problem === undefined)
        end(`printed more than ${OUTPUT_BYTES / 1024 / 1024} MiB, and was ended`);
    });
  }
  child.on('error', (error: NodeJS.ErrnoException) =>
    end(error.code === 'ENOENT' ? `was not found: ${program}` : `could not be started: ${error.message}`),
  );
  child.on('exit', (code, signal) => {
    clearTimeout(timer);
    end(code === 0 ? undefined : signal ? `was ended by ${signal}` : `exited with ${code}`);
    // A process that escaped may hold the pipes open for ever.
    setTimeout(() => [child.stdout?.destroy(), child.stderr?.destroy()], SECOND_MS).unref();
  });

  return new Promise((resolve) => {
    child.on('close', (code) => {
      clearTimeout(timer);
      stopped.removeEventListener('abort', interrupt);
      resolve({
        problem: problem && `The command ${problem}.`,
        outage: code === OUTAGE_EXIT,
        output: endOf(tail, OUTPUT_KEPT),
        stdout: endOf(stdout, STDOUT_KEPT),
      });
    });
  });
}
