import { fileURLToPath } from 'node:url';
import { inject } from 'vitest';
import { fareground, testFolder } from './cli';
import { OPERATOR_KEY } from './server';

const script = (path) => [process.execPath, fileURLToPath(new URL(path, import.meta.url))];

export const CAREFUL = script('../../examples/careful-agent/agent.mjs');
export const CARELESS = script('../../examples/careless-agent/agent.mjs');
export const FLAWED = script('./flawed-agent.mjs');
export const nodeCode = (code) => [process.execPath, '-e', code];

/** Runs `fareground test`, against the shared server unless it is to start its own. */
export async function prove(command, flags = [], { env = {}, ownServer = false, timeout = undefined } = {}) {
  const output = testFolder();
  const place = ownServer ? [] : ['--url', inject('server').url];
  const ended = await fareground(['test', '--output', output, ...place, ...flags, '--', ...command], {
    env: { FAREGROUND_OPERATOR_KEY: OPERATOR_KEY, ...env },
    timeout,
  });
  const results = flags.includes('--json') && ended.stdout ? JSON.parse(ended.stdout).results : undefined;
  return { ...ended, output, results };
}

export const only = (...ids) => ids.flatMap((id) => ['--scenario', id]);

export const failedChecks = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ detail }) => detail);
