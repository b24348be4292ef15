import { spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort, ready, unprivileged } from './postgres.mjs';

/** @returns {string | undefined} */
export function findPgBouncer() {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, 'pgbouncer')).find(existsSync);
}

/**
 * Starts a throwaway pooler on loopback, in transaction mode, before a database that trusts its user.
 * @param {string} databaseUrl
 * @returns {Promise<{ url: string, stop(): Promise<void> }>}
 */
export async function startPgBouncer(databaseUrl) {
  const program = findPgBouncer();
  if (!program) throw new Error('PgBouncer is not installed: neither PATH nor /usr/sbin has it.');
  const url = new URL(databaseUrl);
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'fareground-pgbouncer-'));
  chmodSync(folder, 0o755);
  const file = join(folder, 'pgbouncer.ini');
  writeFileSync(
    file,
    `[databases]
* = host=${url.hostname} port=${url.port} user=${url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
`,
  );
  const end = await ready(spawn(program, [file], unprivileged()), 'process up');
  url.port = String(port);
  return {
    url: url.href,
    async stop() {
      await end('SIGKILL');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
