import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fingerprint } from './fingerprint.js';
import { exclusively } from './lock.js';

/**
 * @typedef {object} Step
 * @property {string} doing
 * @property {string[]} inputs Its output is stale when these change.
 * @property {string} output The folder that holds its stamp, so that deleting the folder redoes the step.
 * @property {string[]} command
 * @property {string} [salt]
 */

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Set for the programs that a step runs. */
export const INSTALLING = 'FAREGROUND_SETTING_UP';

const HEARTBEAT_MS = 15_000;
const node = process.execPath;
const LOCKFILE = 'package-lock.json';

/** @type {Step} */
const INSTALL_STEP = {
  doing: 'Installing packages (where SQLite has no prebuilt binary it is compiled, which takes about two minutes)',
  inputs: [LOCKFILE],
  output: 'node_modules',
  command: ['npm', 'ci', '--include=dev', '--loglevel=error'],
  // SQLite's binary fits one Node version.
  salt: process.versions.modules,
};

/** @type {Step[]} */
const CLI_STEPS = [
  INSTALL_STEP,
  {
    doing: 'Generating the database clients and the airport table',
    inputs: [LOCKFILE, 'prisma/schema.prisma', 'scripts/generate'],
    output: 'lib/generated',
    command: [node, 'scripts/generate/index.mjs'],
  },
  {
    doing: 'Bundling the server',
    inputs: [LOCKFILE, 'package.json', 'lib', 'prisma/schema.prisma', 'scripts/generate', 'scripts/bundle.mjs'],
    output: 'dist',
    command: [node, 'scripts/bundle.mjs'],
  },
];

/** @type {Step} */
const PAGES_STEP = {
  doing: 'Building the pages',
  // Pages share only these folders of lib; the rest reaches them at run time.
  inputs: [
    LOCKFILE,
    'package.json',
    'app',
    'components',
    'lib/base',
    'lib/crypto',
    'lib/ledger',
    'lib/runtime/next',
    'next.config.mjs',
    'postcss.config.mjs',
  ],
  output: '.next',
  command: [node, 'node_modules/next/dist/bin/next', 'build'],
};

/** @type {Step} */
const TYPES_STEP = {
  doing: "Writing the library's types",
  inputs: [LOCKFILE, 'lib', 'prisma/schema.prisma', 'scripts/types.mjs', 'tsconfig.types.json'],
  output: 'dist/types',
  command: [node, 'scripts/types.mjs'],
};

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`fareground: ${message}`);
  process.exit(1);
}

/** @param {Step} step */
const stampFile = (step) => join(root, step.output, 'fareground.stamp');
/** @param {Step} step */
const wanted = (step) => fingerprint(root, step.inputs, step.salt);
/** @param {Step} step */
const isFresh = (step) => existsSync(stampFile(step)) && readFileSync(stampFile(step), 'utf8') === wanted(step);

/**
 * Progress goes to standard error, so that a command's own output stays clean.
 * @param {Step} step
 * @returns {Promise<void>}
 */
async function run(step) {
  const [program = '', ...args] = step.command;
  const stamp = wanted(step);
  const started = Date.now();
  const elapsed = () => `${Math.round((Date.now() - started) / 1000)} s`;
  console.error(`${step.doing}...`);

  const env = {
    // npm hands its flags down to scripts, and these are not meant for our own install.
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^npm_config_(dry_run|global|json)$/.test(name)),
    ),
    NODE_ENV: /** @type {const} */ ('production'),
    NEXT_TELEMETRY_DISABLED: '1',
    CHECKPOINT_DISABLE: '1',
    [INSTALLING]: '1',
  };
  const child = spawn(program, args, {
    cwd: root,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    shell: program === 'npm' && process.platform === 'win32',
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  const heartbeat = setInterval(() => console.error(`  still at it (${elapsed()})`), HEARTBEAT_MS);
  const [code] = await once(child, 'close').catch((error) => fail(`Cannot run ${program}: ${error.message}`));
  clearInterval(heartbeat);

  if (code !== 0) {
    console.error(log);
    fail(`This step failed, for the reason above: ${step.doing}`);
  }
  writeFileSync(stampFile(step), stamp);
  console.error(`  done in ${elapsed()}`);
}

/**
 * @param {Step[]} steps
 * @returns {Promise<void>}
 */
async function bringUpToDate(steps) {
  // An installed package comes built, and without its source.
  if (!existsSync(join(root, 'scripts')) || steps.every(isFresh)) return;
  await exclusively(join(root, '.setup.lock'), async () => {
    for (const step of steps) if (!isFresh(step)) await run(step);
  });
}

/**
 * Takes an install that the user ran for this step, if it brought what a build needs.
 * @returns {boolean}
 */
export function noteInstalled() {
  if (!existsSync(join(root, 'node_modules/esbuild'))) return false;
  writeFileSync(stampFile(INSTALL_STEP), wanted(INSTALL_STEP));
  return true;
}

/** @returns {Promise<void>} */
export function prepareCli() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Node.js 20.19 or later is needed, and this is ${process.versions.node}.`);
  return bringUpToDate(CLI_STEPS);
}

/** @returns {Promise<void>} */
export function preparePages() {
  return bringUpToDate([PAGES_STEP]);
}

/** @returns {Promise<void>} */
export function prepareTypes() {
  return bringUpToDate([TYPES_STEP]);
}
