import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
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
  /** An editor's lock file is a link to nothing. @param {string} path */
  const followed = (path) => statSync(join(root, path), { throwIfNoEntry: false });
  /** @type {(path: string, found?: { isDirectory(): boolean }) => void} */
  const add = (path, found) => {
    const full = join(root, path);
    if (path === 'lib/generated' || !found) return;
    if (found.isDirectory()) {
      const entries = readdirSync(full, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
      for (const entry of entries)
        add(`${path}/${entry.name}`, entry.isSymbolicLink() ? followed(`${path}/${entry.name}`) : entry);
    } else {
      hash.update(`${path}\0`).update(readFileSync(full));
    }
  };
  for (const path of paths) add(path, followed(path));
  return hash.digest('hex');
}
