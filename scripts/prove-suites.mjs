// The proof of every built-in scenario and of the search for hidden bugs, of which the tests run a sample: npm run prove [-- DRAWS]
import { spawnSync } from 'node:child_process';
import { prepareCli, root } from '../bin/setup/prepare.js';

await prepareCli({ tools: true });
const env = { ...process.env, FAREGROUND_TEST_DRAWS: process.argv[2] ?? '20' };
const vitest = [
  'node_modules/vitest/vitest.mjs',
  'run',
  'tests/server/suites.test.ts',
  'tests/server/explore.test.ts',
  'tests/server/web-suite.test.ts',
  '--reporter=verbose',
];
process.exit(spawnSync(process.execPath, vitest, { cwd: root, stdio: 'inherit', env }).status ?? 1);
