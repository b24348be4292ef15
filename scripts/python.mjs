// Installs the Python tests' environments from their pinned lists. Run as a program, it then does what its argument names.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fingerprint } from '../bin/setup/fingerprint.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const PACKAGE = join(ROOT, 'python');
const UV = 'uv==0.14.0';

/** What pytest is given in each environment. */
export const ENVIRONMENTS = {
  main: ['python/tests', '-k', 'not crewai', '--numprocesses=2', '--dist=loadfile'],
  crewai: ['python/tests/test_frameworks.py', '-k', 'crewai'],
};

/** @param {string} name */
const folderOf = (name) => join(PACKAGE, '.venv', name);

/** @param {string} name */
export const pythonOf = (name) => join(folderOf(name), process.platform === 'win32' ? 'Scripts/python' : 'bin/python');

/** The pinned frameworks run on these versions. */
export const hasPython = () =>
  spawnSync('python3', ['-c', 'import ensurepip, sys; assert (3, 11) <= sys.version_info < (3, 14)']).status === 0;

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  const env = { ...process.env, UV_NATIVE_TLS: '1', FAREGROUND_COMMAND: 'node bin/fareground.js' };
  execFileSync(program, args, { cwd: ROOT, env, stdio: ['ignore', 'inherit', 'inherit'] });
}

/** Installs each environment unless it is up to date. It needs PyPI. */
export function ensurePython() {
  for (const name of Object.keys(ENVIRONMENTS)) {
    const [list, stamp] = [`environments/${name}.txt`, join(folderOf(name), 'installed.stamp')];
    const wanted = fingerprint(PACKAGE, [list, 'pyproject.toml']);
    if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) continue;
    console.error(`Installing the Python environment ${name}...`);
    if (!existsSync(pythonOf('uv'))) run('python3', '-m', 'venv', folderOf('uv'));
    run(pythonOf('uv'), '-m', 'pip', 'install', '--quiet', UV);
    const uv = (/** @type {string[]} */ ...args) => run(pythonOf('uv'), '-m', 'uv', '--quiet', ...args);
    uv('venv', '--clear', '--python', pythonOf('uv'), folderOf(name));
    uv('pip', 'install', '--python', pythonOf(name), '-r', join(PACKAGE, list), '-e', PACKAGE);
    writeFileSync(stamp, wanted);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  ensurePython();
  const python = pythonOf('main');
  if (process.argv[2] === 'types') run(python, 'python/scripts/generate_types.py');
  if (process.argv[2] === 'lint') {
    run(python, '-m', 'ruff', 'check', '--quiet');
    run(python, '-m', 'ruff', 'format', '--check', '--quiet', 'python', 'examples/frameworks/python');
    run(python, '-m', 'mypy', '--config-file', 'python/pyproject.toml', 'python/src');
  }
}
