// The soak tests at length: npm run soak [-- --rounds 20 --seed 1]
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { prepareCli, root } from '../bin/setup/prepare.js';

const { values } = parseArgs({
  options: { rounds: { type: 'string', default: '20' }, seed: { type: 'string', default: '1' } },
});
await prepareCli({ tools: true });
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', 'tests/server/soak.test.ts', '--reporter=verbose'],
  {
    cwd: root,
    stdio: 'inherit',
    env: { ...process.env, FAREGROUND_SOAK_ROUNDS: values.rounds, FAREGROUND_SOAK_SEED: values.seed },
  },
);
process.exit(status ?? 1);
