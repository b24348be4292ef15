import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** @returns {string | undefined} The folder of PostgreSQL's server programs. */
export function findPostgres() {
  const debian = existsSync(DEBIAN_VERSIONS)
    ? readdirSync(DEBIAN_VERSIONS).map((version) => join(DEBIAN_VERSIONS, version, 'bin'))
    : [];
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...debian.reverse()];
  return folders.find((folder) => ['initdb', 'postgres'].every((program) => existsSync(join(folder, program))));
}

/** @returns {Promise<number>} */
export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/** @returns {{ uid?: number, gid?: number }} PostgreSQL refuses to run as root. */
export function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' })));
  return { uid, gid };
}

/**
 * @param {import('node:child_process').ChildProcessWithoutNullStreams} server
 * @param {string} sign What its log says once it serves.
 * @returns {Promise<(signal: NodeJS.Signals) => Promise<void>>} What ends it.
 */
export async function ready(server, sign) {
  const exited = once(server, 'exit');
  let log = '';
  await new Promise((resolve, reject) => {
    server.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-4000);
      if (log.includes(sign)) resolve(undefined);
    });
    exited.then(() => reject(new Error(`${server.spawnfile} did not start:\n${log}`)));
  });
  return async (signal) => {
    server.kill(signal);
    await exited;
  };
}

/**
 * Starts a throwaway server on loopback.
 * @returns {Promise<{ url: string, crash(): Promise<void>, resume(): Promise<void>, stall(): () => void, stop(): Promise<void> }>}
 */
export async function startPostgres() {
  const programs = findPostgres();
  if (!programs) throw new Error('PostgreSQL is not installed: neither PATH nor /usr/lib/postgresql has initdb.');
  const folder = mkdtempSync(join(tmpdir(), 'fareground-postgres-'));
  const user = unprivileged();
  if (user.uid !== undefined && user.gid !== undefined) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };

  execFileSync(
    join(programs, 'initdb'),
    ['-D', folder, '-U', 'fareground', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  );
  const port = await freePort();
  const args = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', ''];
  let pid = 0;
  const launch = () => {
    const server = spawn(join(programs, 'postgres'), args, options);
    pid = server.pid ?? 0;
    return ready(server, 'ready to accept connections');
  };
  let end = await launch();

  return {
    url: `postgresql://fareground@127.0.0.1:${port}/postgres`,
    // Its immediate shutdown, which writes nothing and leaves recovery to the next start.
    crash: () => end('SIGQUIT'),
    async resume() {
      end = await launch();
    },
    // Freezes it and every process that it has started, and returns what thaws them.
    stall() {
      process.kill(pid, 'SIGSTOP');
      const children = execFileSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' }).match(/\d+/g) ?? [];
      // One that ends meanwhile keeps its id, since its frozen parent can't collect it.
      for (const child of children) process.kill(Number(child), 'SIGSTOP');
      return () => {
        for (const each of [...children, pid]) process.kill(Number(each), 'SIGCONT');
      };
    },
    async stop() {
      await end('SIGINT');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
