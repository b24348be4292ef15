import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { CAREFUL } from './run-test';
import { sandboxAt, succeeded } from './sandbox';
import { cleanEnvironment } from './server';

/** Starts a scenario, and gives what its agent and its owner each hold. */
export async function startRun(owner, scenario) {
  const run = succeeded(await owner.control('POST', '/runs', { scenario }));
  const sandbox = sandboxAt(run.base_url, owner.ownerKey, owner.send);
  return {
    ...run,
    sandbox,
    call: (agent, operation, input = {}, token = run.token) => sandbox.call(agent, operation, input, token),
    read: async () => succeeded(await owner.control('GET', `/runs/${run.id}`)),
    finish: async (body = {}) => succeeded(await owner.control('POST', `/runs/${run.id}/finish`, body)),
  };
}

/** Has the careful example play a run that has been started. */
export function playCarefully({ base_url, tools_url, token, task_json }) {
  const env = cleanEnvironment({
    FAREGROUND_URL: base_url,
    FAREGROUND_TOOLS_URL: tools_url,
    FAREGROUND_TOKEN: token,
    FAREGROUND_TASK_JSON: JSON.stringify(task_json),
  });
  return promisify(execFile)(CAREFUL[0], CAREFUL.slice(1), { env });
}

export const reasons = ({ checks }) =>
  checks
    .filter(({ passed }) => !passed)
    .map(({ detail }) => detail)
    .join('\n');
