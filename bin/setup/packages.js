import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BINDING, buildSqlite, SQLITE } from './sqlite.js';
import { execute, root } from './steps.js';

export const LOCKFILE = 'package-lock.json';

const SQLITE_FOLDER = '.setup/sqlite';

/** The development packages that neither building nor serving needs. Any that is not named here is always installed. */
const TOOLS =
  /^(@axe-core\/|@biomejs\/|@modelcontextprotocol\/(conformance|sdk)$|@playwright\/|@prisma\/schema-engine-wasm$|@types\/(?!node$|react)|(a2a-v03|ajv.*|autocannon|express|fast-check|mcp-conformance.*|vitest)$)/;

/** @returns {{ dependencies: Record<string, string>, devDependencies: Record<string, string> }} */
const manifest = () => JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** @param {string} name */
export const isInstalled = (name) => existsSync(join(root, 'node_modules', name));

/** @returns {boolean} Whether what tests, lints and benchmarks is installed too. */
export const hasTools = () => Object.keys(manifest().devDependencies).every(isInstalled);

/**
 * Installs part of the lock file in a folder of its own: npm leaves out whatever the manifest there doesn't lead to.
 * @param {string} folder
 * @param {object} part
 */
async function installIn(folder, part) {
  const cwd = join(root, folder);
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ ...manifest(), scripts: {}, bin: {}, ...part }));
  for (const file of [LOCKFILE, '.npmrc'])
    if (existsSync(join(root, file))) copyFileSync(join(root, file), join(cwd, file));
  await execute(['npm', 'ci', '--include=dev', '--prefer-offline', '--loglevel=error', '--ignore-scripts'], { cwd });
}

/**
 * Runs no package's scripts. Only SQLite needs its own, and has a step for that.
 * @param {boolean} withTools
 * @returns {import('./steps.js').Step}
 */
export const installStep = (withTools) => ({
  doing: withTools ? 'Installing packages, with the tools for development' : 'Installing packages',
  inputs: [LOCKFILE],
  output: 'node_modules',
  async work() {
    const wanted = Object.entries(manifest().devDependencies).filter(([name]) => withTools || !TOOLS.test(name));
    await installIn('.setup/packages', { devDependencies: Object.fromEntries(wanted) });
    rmSync(join(root, 'node_modules'), { recursive: true, force: true });
    renameSync(join(root, '.setup/packages/node_modules'), join(root, 'node_modules'));
  },
});

/**
 * Apart from the other packages, so that it compiles while they install and outlives a change to them.
 * @returns {import('./steps.js').Step}
 */
export function sqliteStep() {
  const version = manifest().dependencies[SQLITE];
  return {
    doing: 'Fetching SQLite, or compiling it',
    inputs: [],
    output: SQLITE_FOLDER,
    salt: [version, process.versions.modules, process.platform, process.arch].join(),
    async work() {
      await installIn(SQLITE_FOLDER, { dependencies: { [SQLITE]: version }, devDependencies: {} });
      await buildSqlite(join(root, SQLITE_FOLDER, 'node_modules', SQLITE));
    },
  };
}

/** Puts the binary that `sqliteStep` made among the installed packages. */
export function placeSqlite() {
  const binding = join('node_modules', SQLITE, BINDING);
  const draft = join(root, `${binding}.new`);
  cpSync(join(root, SQLITE_FOLDER, binding), draft);
  renameSync(draft, join(root, binding));
}
