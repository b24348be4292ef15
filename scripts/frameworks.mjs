// The agent frameworks and the tokenizer are a package of their own, so that starting the server never waits for them.
// Run as a program, this installs it.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fingerprint } from '../bin/setup/fingerprint.js';

export const FRAMEWORKS = fileURLToPath(new URL('../examples/frameworks', import.meta.url));

const STAMP = join(FRAMEWORKS, 'node_modules/installed.stamp');
const wanted = () => fingerprint(FRAMEWORKS, ['package-lock.json']);

/** @returns {boolean} Whether what is installed is what the lock file names. */
export const hasFrameworks = () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === wanted();

/** Installs the package unless it is up to date. It needs the npm registry. */
export function ensureFrameworks() {
  if (hasFrameworks()) return;
  console.error('Installing the agent frameworks...');
  execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts', '--prefer-offline', '--loglevel=error'], {
    cwd: FRAMEWORKS,
    stdio: ['ignore', 'ignore', 'inherit'],
    shell: process.platform === 'win32',
  });
  writeFileSync(STAMP, wanted());
}

if (process.argv[1] === fileURLToPath(import.meta.url)) ensureFrameworks();
