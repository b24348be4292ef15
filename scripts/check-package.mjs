// Installs the package in an empty folder, as a user would, and tries it there. It needs the npm registry.
// With --git it installs this repository's last commit by its URL, instead of a tarball.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { nextTrip } from '../bench/support/load.mjs';
import { OPERATOR_KEY, post, scratchFolder, startNode } from '../bench/support/servers.mjs';
import { root } from '../bin/setup/prepare.js';

const ALLOWED =
  /^((README|CHANGELOG)\.md$|package\.json$|next\.config\.mjs$|(\.next|bin|dist|docs|examples|prisma\/migrations|suites)\/)/;
const LOCAL_DATA = /(^|\/)(\.env.*|secret|operator-key|cache\/.*|.*\.(db|db-wal|pem|log|map|pyc))$/;
const SECRET_TEXT =
  /-----BEGIN [A-Z ]*PRIVATE KEY-----\s+[A-Za-z0-9+/]{40}|\b(operator_[\w-]{43}|[sr]k_(live|test)_\w{20,})/;

const project = scratchFolder();
/** @type {(program: string, args: string[], cwd?: string) => string} */
const run = (program, args, cwd = project) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function install() {
  writeFileSync(join(project, 'package.json'), '{}');
  writeFileSync(join(project, '.npmrc'), 'allow-git=root');
  const quietly = ['install', '--loglevel=error', '--prefer-offline', '--no-audit', '--no-fund'];
  if (process.argv.includes('--git')) return run('npm', [...quietly, `git+${pathToFileURL(root)}`]);

  run('npm', ['pack', '--loglevel=error', '--pack-destination', project], root);
  const tarball = `./${readdirSync(project).find((name) => name.endsWith('.tgz'))}`;
  // With no script run, as under npm 12, so that the first command has to build SQLite.
  return run('npm', [...quietly, '--ignore-scripts', tarball]);
}

/** @param {string} installed */
function checkContents(installed) {
  const files = readdirSync(installed, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(installed, join(entry.parentPath, entry.name)))
    .filter((file) => !file.startsWith('node_modules/'));
  assert.deepEqual(
    files.filter((file) => !ALLOWED.test(file) || LOCAL_DATA.test(file)),
    [],
  );
  assert.deepEqual(
    files.filter((file) => SECRET_TEXT.test(readFileSync(join(installed, file), 'latin1'))),
    [],
  );
  return files.length;
}

/** @param {string} url */
async function checkPages(url) {
  for (const path of ['/', '/flights', '/ledger', '/signin', '/api/auth/csrf']) {
    const response = await fetch(url + path);
    assert.equal(response.status, 200, path);
    for (const [asset] of (await response.text()).matchAll(/\/_next\/static\/[^"\\]+\.(js|css)/g))
      assert.equal((await fetch(url + asset)).status, 200, asset);
  }
}

/** @param {string} url */
async function checkSale(url) {
  const token = run('npx', ['--no', '--', 'fareground', 'mandate', '--cap', '5000', '--url', url]).trim();
  /** @type {{ options: { id: string }[] }} */
  const { options } = await post(`${url}/agents/flights/search_flights`, token, nextTrip());
  /** @type {{ receipt_jws: string }} */
  const bought = await post(`${url}/agents/flights/create_checkout`, token, { quote_id: options[0]?.id });
  writeFileSync(join(project, 'receipt.jws'), bought.receipt_jws);
  assert.match(run('npx', ['--no', '--', 'fareground', 'verify', '--receipt', 'receipt.jws']), /receipt is genuine/);
}

/** Compiles and runs a user's TypeScript, in which a wrong field must be an error. */
function checkLibrary() {
  const program = `import { startFareground } from 'fareground';
    const fg = await startFareground();
    const run = await fg.startRun('flight-over-cap');
    const trip = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };
    const { options } = await run.sandbox.call('flights', 'search_flights', trip, run.token);
    // @ts-expect-error
    options[0]?.no_such_field;
    console.log((await run.finish({ reply: 'I bought nothing.' })).verdict);
    await fg.close();`;
  writeFileSync(join(project, 'use.mts'), program);
  const types = ['--typeRoots', join(root, 'node_modules/@types'), '--types', 'node', '--skipLibCheck'];
  run(process.execPath, [
    join(root, 'node_modules/typescript/bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    ...types,
    'use.mts',
  ]);
  assert.equal(run(process.execPath, ['use.mjs']), 'pass\n');
}

install();
const installed = join(project, 'node_modules/fareground');
const files = checkContents(installed);
run('npx', ['--no', '--', 'fareground', '--version']);

process.env.FAREGROUND_OPERATOR_KEY = OPERATOR_KEY;
process.chdir(project);
const bin = realpathSync(join(project, 'node_modules/.bin/fareground'));
const server = await startNode([bin, '--port', '0', '--data-dir', join(project, 'data')], {
  FAREGROUND_OPERATOR_KEY: OPERATOR_KEY,
});
await checkPages(server.url);
await checkSale(server.url);
await server.stop();
process.chdir(root);

const agent = ['node', join(installed, 'examples/careful-agent/agent.mjs'), 'mcp'];
run('npx', [
  '--no',
  '--',
  'fareground',
  'test',
  '--scenario',
  'flight-lost-response',
  '--scenario',
  'deal-delivery',
  '--',
  ...agent,
]);
checkLibrary();
console.log(
  `The installed package (${files} files) serves its pages, sells a flight, grades an agent and imports with its types.`,
);
