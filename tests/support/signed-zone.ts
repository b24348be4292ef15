import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listen } from './loopback';
import { scratchFolder } from './server';

const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
const run = (program, args) => promisify(execFile)(program, args, { env });

export const missingDnsPrograms = ['knotd', 'keymgr', 'delv', 'openssl'].filter(
  (program) => spawnSync('sh', ['-c', `command -v ${program}`], { env }).status !== 0,
);

/** A self-signed certificate for these names, and its key. */
export async function newCertificate(folder, names) {
  const [file, keyFile] = ['pem', 'key'].map((ending) => join(folder, `${names.join('+')}.${ending}`));
  await run('openssl', [
    ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'.split(' '),
    ...['-subj', `/CN=${names[0]}`, '-addext', `subjectAltName=${names.map((name) => `DNS:${name}`)}`],
    ...['-out', file, '-keyout', keyFile],
  ]);
  return { file, keyFile, cert: readFileSync(file), key: readFileSync(keyFile) };
}

/** Knot signs and serves the records on loopback. BIND's delv validates them, asking only that server. */
export async function serveSignedZone(zone, records) {
  const folder = scratchFolder();
  const write = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const spare = await listen(createServer());
  await spare.stop();
  const { port } = spare;

  const apex = ['SOA @ hostmaster 1 3600 600 86400 300', 'NS @', 'A 127.0.0.1'].map((rest) => `@ 300 IN ${rest}`);
  write('zone', `$ORIGIN ${zone}.\n${apex.join('\n')}\n${records}\n`);
  const config = write(
    'knot.conf',
    `server:
  rundir: ${folder}
  listen: 127.0.0.1@${port}
log:
  - target: stderr
    any: info
database:
  storage: ${folder}
zone:
  - domain: ${zone}
    file: ${folder}/zone
    dnssec-signing: on
`,
  );
  const knot = spawn('knotd', ['-c', config], { env });
  const exited = once(knot, 'exit');
  async function stop() {
    knot.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }
  let log = '';
  await new Promise((resolve, reject) => {
    knot.stderr.on('data', (chunk) => {
      log += chunk;
      if (/loaded, serial/.test(log) && /server started/.test(log)) resolve(undefined);
      if (/error:/.test(log)) knot.kill();
    });
    exited.then(() => reject(new Error(`Knot did not load the zone:\n${log}`)));
  });

  const [tag, algorithm, digestType, ownDigest] = /DS (\d+) (\d+) (2) (\w+)/
    .exec((await run('keymgr', ['-c', config, zone, 'ds'])).stdout)
    .slice(1);

  return {
    port,
    stop,
    /** The data of each answer. Throws unless it validates from the anchor, which is the zone's own key by default. */
    async resolve(name, type, digest = ownDigest) {
      const anchor = `trust-anchors { ${zone}. static-ds ${tag} ${algorithm} ${digestType} "${digest}"; };\n`;
      const options = ['-a', write(`anchor-${name}-${type}`, anchor), `+root=${zone}`, '+nosplit'];
      const { stdout, stderr } = await run('delv', ['-4', '@127.0.0.1', '-p', String(port), ...options, name, type]);
      if (!stdout.startsWith('; fully validated')) throw new Error(`Not validated: ${stdout}${stderr}`);
      return [...stdout.matchAll(new RegExp(`^\\S+\\s+\\d+\\s+IN\\s+${type}\\s+(.*)$`, 'gm'))].map(([, data]) => data);
    },
  };
}
