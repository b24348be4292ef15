import { accessSync, constants, existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { exclusively } from './lock.js';
import { execute } from './steps.js';

export const SQLITE = 'better-sqlite3';
export const BINDING = 'build/Release/better_sqlite3.node';

const load = createRequire(import.meta.url);

/** @returns {string} */
const installedAt = () => dirname(load.resolve(`${SQLITE}/package.json`));

/** @returns {boolean} False when its binary was never built, or was built for another version of Node. */
export function hasSqlite() {
  try {
    return Boolean(load(join(installedAt(), BINDING)));
  } catch {
    return false;
  }
}

/** @returns {Record<string, string>} */
function compilerSettings() {
  // Optimising fully takes three times as long.
  const { CFLAGS = '-O1', CXXFLAGS = '-O1', JOBS = '2' } = process.env;
  // This Node's own headers need no download, and a `nodedir` that npm was given may be an earlier Node's.
  const nodedir = dirname(dirname(process.execPath));
  const headers = existsSync(join(nodedir, 'include/node/node.h')) && { npm_config_nodedir: nodedir };
  return { CFLAGS, CXXFLAGS, JOBS, ...headers };
}

/**
 * Runs SQLite's own install script, by name and for this very Node. From version 12, npm leaves it out of an install.
 * @param {string} cwd The package's folder.
 * @returns {Promise<void>}
 */
export function buildSqlite(cwd) {
  const PATH = dirname(process.execPath) + delimiter + process.env.PATH;
  return execute(['npm', 'run', 'install'], { cwd, env: { ...compilerSettings(), PATH } });
}

/**
 * Builds the installed SQLite where it stands, unless it loads. Throws an error that gives the command to run by hand.
 * @returns {Promise<void>}
 */
export async function mendSqlite() {
  if (hasSqlite()) return;
  const folder = installedAt();
  try {
    accessSync(folder, constants.W_OK);
    await exclusively(join(folder, '.setup.lock'), async () => {
      if (hasSqlite()) return;
      console.error(`Fetching SQLite for Node ${process.versions.node}, or compiling it. This is done once...`);
      await buildSqlite(folder);
    });
  } catch (error) {
    const advice = `SQLite is not built for Node ${process.versions.node}. Build it with: npm run install --prefix "${folder}"`;
    throw new Error(`${/** @type {Error} */ (error).message.trim()}\n${advice}`);
  }
}
