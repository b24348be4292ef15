import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * @param {string} file
 * @returns {boolean}
 */
function isHeld(file) {
  try {
    const holder = readFileSync(file, 'utf8');
    return holder === '' || process.kill(Number(holder), 0);
  } catch {
    return false;
  }
}

/**
 * Keeps two commands started together from building over each other.
 * @param {string} file
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function exclusively(file, work) {
  for (let waited = false; ; waited = true) {
    try {
      writeFileSync(file, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
      if (!isHeld(file)) rmSync(file, { force: true });
      else if (!waited) console.error('Waiting for another Fareground command to finish setting up...');
      await sleep(250);
    }
  }
  try {
    await work();
  } finally {
    rmSync(file, { force: true });
  }
}
