import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

// The headless shell comes first: with no browser window to build for each test, it is far quicker.
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** @returns {string | undefined} */
export function findChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((file) => existsSync(file));
}

/** @returns {string} */
export function ensureChromium() {
  /** @type {(program: string, ...args: string[]) => void} */
  const run = (program, ...args) => void spawnSync(program, args, { stdio: 'inherit' });

  if (!findChromium()) {
    console.error("No Chromium was found. Trying Playwright's download...");
    run(process.execPath, 'node_modules/@playwright/test/cli.js', 'install', '--no-shell', 'chromium');
  }
  if (!findChromium() && process.getuid?.() === 0) {
    console.error("Trying Debian's package...");
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium');
  }
  const found = findChromium();
  if (found && existsSync(found)) return found;
  console.error(
    found
      ? `CHROMIUM_PATH is ${found}, and there is no such file.`
      : 'The browser tests need Chromium. Install it (on Debian: sudo apt-get install chromium), or set CHROMIUM_PATH.',
  );
  process.exit(1);
}
