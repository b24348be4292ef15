import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['tests/**/*.test.ts', 'examples/vitest/*.test.js'],
    globalSetup: 'tests/support/global-setup.ts',
    // Many tests wait on a lease or a process, so there is work for one more than two cores.
    maxWorkers: 3,
    // Loading the server's modules anew for each file would take a fifth of the run.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
