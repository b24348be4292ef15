import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../bin/fareground.js', import.meta.url));
export const OPERATOR_KEY = 'operator-key-for-tests';

/** The developer's own settings must not reach a test's server. */
export function cleanEnvironment(extra = {}) {
  // Tests talk only to loopback, and a machine's extra certificates can triple the time that Node takes to start.
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(FAREGROUND_|STRIPE_|PORT$|NODE_ENV$|NODE_EXTRA_CA_CERTS$|(OPENAI|AZURE|ANTHROPIC|GEMINI|GOOGLE|MISTRAL|OPENROUTER)_)/.test(
        name,
      ),
  );
  return { ...Object.fromEntries(inherited), ...extra };
}

export function scratchFolder() {
  return mkdtempSync(join(tmpdir(), 'fareground-test-'));
}

/** Starts the production server on a free loopback port. A `dataDir` that is passed in outlives it. `under` is a command that execs it. */
export async function startServer({ env = {}, dataDir = undefined, port = 0, args = [], under = [], bin = BIN } = {}) {
  const folder = dataDir ?? scratchFolder();
  const [program, ...before] = [...under, process.execPath];
  const child = spawn(program, [...before, bin, 'serve', '--port', String(port), '--data-dir', folder, ...args], {
    env: cleanEnvironment({ FAREGROUND_OPERATOR_KEY: OPERATOR_KEY, FAREGROUND_RATE_LIMIT: '0', ...env }),
  });
  const exited = once(child, 'exit');
  let output = '';
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        if (/curl -X POST.*\n/.test(output)) resolve(undefined);
      });
    }
    exited.then(() => reject(new Error(`The server did not start:\n${output}`)));
  });

  return {
    url: /serving at (\S+)/.exec(output)[1],
    signInLink: /\S+\/signin\?\S+/.exec(output)[0],
    dataDir: folder,
    pid: child.pid,
    output: () => output,
    stopReadingOutput() {
      child.stdout.destroy();
      child.stderr.destroy();
    },
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      const [code] = await exited;
      if (!dataDir) rmSync(folder, { recursive: true, force: true });
      return code;
    },
  };
}
