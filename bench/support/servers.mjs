import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../bin/fareground.js', import.meta.url));
export const OPERATOR_KEY = 'operator-key-for-benchmarks';

/**
 * @typedef {object} Started
 * @property {string} url
 * @property {number} pid
 * @property {(signal?: NodeJS.Signals) => Promise<void>} stop
 */

/** @param {import('node:http').Server} server */
export async function announce(server) {
  await once(server, 'listening');
  console.log(`serving at http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`);
}

/**
 * Runs Node with these arguments until it says where it serves. The user's own settings don't reach it.
 * @param {string[]} args
 * @param {Record<string, string>} [settings]
 * @returns {Promise<Started>}
 */
export async function startNode(args, settings = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(FAREGROUND_|STRIPE_|PORT$)/.test(name));
  const env = { ...Object.fromEntries(inherited), NODE_ENV: /** @type {const} */ ('production'), ...settings };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const end = () => child.kill('SIGKILL');
  process.once('exit', end);
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      const address = /serving at (\S+)/.exec(String(chunk))?.[1];
      if (address) resolve(address);
    });
    exited.then(() => reject(new Error(`node ${args.join(' ')} ended before it served.`)));
  });
  return {
    url,
    pid: child.pid ?? 0,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await exited;
      process.off('exit', end);
    },
  };
}

/** @returns {string} A folder that goes when this process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'fareground-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * The production server, with only its rate limit off.
 * @param {string} dataDir
 * @param {Record<string, string>} [settings]
 * @returns {Promise<Started>}
 */
export function startFareground(dataDir, settings = {}) {
  return startNode([BIN, 'serve', '--port', '0', '--data-dir', dataDir], {
    FAREGROUND_OPERATOR_KEY: OPERATOR_KEY,
    FAREGROUND_RATE_LIMIT: '0',
    ...settings,
  });
}

/**
 * The most memory that a process has held, where the system tells, and otherwise what it holds now.
 * @param {number} pid
 * @returns {number} Megabytes.
 */
export function peakMemory(pid) {
  const kibibytes = existsSync(`/proc/${pid}/status`)
    ? /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
    : execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' });
  return Math.round((Number(kibibytes) * 1024) / 1e6);
}

/**
 * The processor time that a process has used on all its threads, which other work on the machine changes little.
 * @param {number} pid
 * @returns {number} Seconds, or NaN where the system doesn't tell.
 */
export function processorSeconds(pid) {
  if (!existsSync(`/proc/${pid}/stat`)) return Number.NaN;
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/**
 * @template Answer
 * @param {string} url
 * @param {string} bearer
 * @param {object} body
 * @returns {Promise<Answer>}
 */
export async function post(url, bearer, body) {
  const headers = { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

/**
 * A sandbox, and a mandate in it that no benchmark uses up.
 * @param {string} url
 * @returns {Promise<{ id: string, base: string, token: string }>}
 */
export async function newSandbox(url) {
  /** @type {{ id: string, base_url: string }} */
  const { id, base_url: base } = await post(`${url}/api/control/sandboxes`, OPERATOR_KEY, {});
  const terms = { cap_minor: 1_000_000_000, currency: 'EUR', max_uses: 100_000 };
  /** @type {{ token: string }} */
  const { token } = await post(`${base}/api/control/mandates`, OPERATOR_KEY, terms);
  return { id, base, token };
}
