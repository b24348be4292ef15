import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fingerprint } from './fingerprint.js';

/**
 * @typedef {object} Step
 * @property {string} doing
 * @property {string[]} inputs Its output is stale when these change.
 * @property {string} output The folder that holds its stamp, so that deleting the folder redoes the step.
 * @property {() => Promise<void>} work
 * @property {string} [salt]
 */

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Set for the programs that a step runs. */
export const INSTALLING = 'FAREGROUND_SETTING_UP';

const HEARTBEAT_MS = 15_000;

/** @param {Step} step */
const stampFile = (step) => join(root, step.output, 'fareground.stamp');
/** @param {Step} step */
const wanted = (step) => fingerprint(root, step.inputs, step.salt);
/** @param {Step} step */
export const isFresh = (step) => existsSync(stampFile(step)) && readFileSync(stampFile(step), 'utf8') === wanted(step);
/** @param {Step} step */
export const markFresh = (step, stamp = wanted(step)) => writeFileSync(stampFile(step), stamp);

/**
 * Runs a program to its end, and throws all that it wrote if it fails.
 * @param {string[]} command
 * @param {{ cwd?: string, env?: Record<string, string> }} [options]
 * @returns {Promise<void>}
 */
export async function execute([program = '', ...args], { cwd = root, env = {} } = {}) {
  // npm hands its flags down to scripts, and these are not meant for our own install.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_(dry_run|global|json)$/.test(name));
  const child = spawn(program, args, {
    cwd,
    env: {
      ...Object.fromEntries(inherited),
      NODE_ENV: 'production',
      NEXT_TELEMETRY_DISABLED: '1',
      CHECKPOINT_DISABLE: '1',
      [INSTALLING]: '1',
      ...env,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
    shell: program === 'npm' && process.platform === 'win32',
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  const [code] = await once(child, 'close').catch((error) => {
    throw new Error(`Cannot run ${program}: ${error.message}`);
  });
  if (code !== 0) throw new Error(log);
}

/**
 * Does a step and stamps its output. Progress goes to standard error, so that a command's own output stays clean.
 * @param {Step} step
 * @returns {Promise<void>}
 */
export async function run(step) {
  const stamp = wanted(step);
  const started = Date.now();
  /** @param {string} how */
  const tell = (how) => console.error(`  ${step.doing}: ${how} ${Math.round((Date.now() - started) / 1000)} s`);
  console.error(`${step.doing}...`);
  const heartbeat = setInterval(() => tell('still at it after'), HEARTBEAT_MS);
  try {
    await step.work();
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
    throw new Error(`This step failed, for the reason above: ${step.doing}`);
  } finally {
    clearInterval(heartbeat);
  }
  markFresh(step, stamp);
  tell('done in');
}

/**
 * Waits for all of them even when one fails, so that none is left running, and then throws the first failure.
 * @param {(Promise<void> | false)[]} work
 * @returns {Promise<void>}
 */
export async function sideBySide(work) {
  for (const result of await Promise.allSettled(work)) if (result.status === 'rejected') throw result.reason;
}
