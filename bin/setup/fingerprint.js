import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Hashes files and folders by content, since a checkout's modification times mean nothing.
 * @param {string} root
 * @param {string[]} paths
 * @param {string} [salt]
 * @returns {string}
 */
export function fingerprint(root, paths, salt = '') {
  const hash = createHash('sha256').update(salt);
  /** @param {string} path */
  const add = (path) => {
    const full = join(root, path);
    if (path === 'lib/generated' || !existsSync(full)) return;
    if (statSync(full).isDirectory()) {
      for (const name of readdirSync(full).sort()) add(`${path}/${name}`);
    } else {
      hash.update(`${path}\0`).update(readFileSync(full));
    }
  };
  for (const path of paths) add(path);
  return hash.digest('hex');
}
