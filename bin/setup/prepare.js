import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { exclusively } from './lock.js';
import { hasTools, installStep, isInstalled, LOCKFILE, placeSqlite, sqliteStep } from './packages.js';
import { hasSqlite, mendSqlite } from './sqlite.js';
import { execute, isFresh, markFresh, root, run, sideBySide } from './steps.js';

export { INSTALLING, root } from './steps.js';

/** @typedef {import('./steps.js').Step} Step */

const node = process.execPath;

/** @type {Step} */
const GENERATE_STEP = {
  doing: 'Generating the database clients and the airport table',
  inputs: [LOCKFILE, 'prisma/schema.prisma', 'scripts/generate'],
  output: 'lib/generated',
  work: () => execute([node, 'scripts/generate/index.mjs']),
};

/** @type {Step} */
const BUNDLE_STEP = {
  doing: 'Bundling the server',
  inputs: [LOCKFILE, 'package.json', 'lib', 'suites', 'prisma/schema.prisma', 'scripts/generate', 'scripts/bundle.mjs'],
  output: 'dist',
  work: () => execute([node, 'scripts/bundle.mjs']),
};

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
  work: () => execute([node, 'node_modules/next/dist/bin/next', 'build']),
};

/** @type {Step} */
const TYPES_STEP = {
  doing: "Writing the library's types",
  inputs: [LOCKFILE, 'lib', 'prisma/schema.prisma', 'scripts/types.mjs', 'tsconfig.types.json'],
  output: 'dist/types',
  work: () => execute([node, 'scripts/types.mjs']),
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
async function refresh(step) {
  if (!isFresh(step)) await run(step);
}

/** @param {boolean} tools */
const needsInstall = (tools) => !isFresh(installStep(tools)) || (tools && !hasTools());

/**
 * SQLite compiles from the first moment, and nothing waits for it but the end.
 * @param {{ tools: boolean, pages: boolean, types: boolean }} wanted
 */
async function setUp({ tools, pages, types }) {
  const willInstall = needsInstall(tools);
  const wantsSqlite = willInstall || !hasSqlite();
  const build = async () => {
    // Whoever had the tools keeps them.
    if (willInstall) await run(installStep(tools || isInstalled('vitest')));
    const inOrder = async () => {
      for (const step of [GENERATE_STEP, BUNDLE_STEP, ...(types ? [TYPES_STEP] : [])]) await refresh(step);
    };
    await sideBySide([inOrder(), pages && refresh(PAGES_STEP)]);
  };
  await sideBySide([wantsSqlite && refresh(sqliteStep()), build()]);
  if (wantsSqlite) placeSqlite();
}

/**
 * Installs and builds whatever is stale, or ends the process with the reason. The command is always built.
 * @param {{ tools?: boolean, pages?: boolean, types?: boolean }} [wanted] `tools` are the packages that test, lint and benchmark.
 * @returns {Promise<void>}
 */
export async function prepareCli({ tools = false, pages = false, types = false } = {}) {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Node.js 20.19 or later is needed, and this is ${process.versions.node}.`);
  // An installed package comes built, and without its source.
  if (!existsSync(join(root, 'scripts'))) return mendSqlite().catch((error) => fail(error.message));
  const steps = [GENERATE_STEP, BUNDLE_STEP, ...(pages ? [PAGES_STEP] : []), ...(types ? [TYPES_STEP] : [])];
  if (!needsInstall(tools) && hasSqlite() && steps.every(isFresh)) return;
  await exclusively(join(root, '.setup.lock'), () => setUp({ tools, pages, types })).catch((error) =>
    fail(error.message),
  );
}

/** @returns {Promise<void>} */
export const preparePages = () => prepareCli({ pages: true });

/**
 * Takes an install that the user ran for our own, if it brought what a build needs.
 * @returns {boolean}
 */
export function noteInstalled() {
  if (!isInstalled('esbuild')) return false;
  markFresh(installStep(false));
  return true;
}
