import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname, 'fareground/scenarios': `${import.meta.dirname}/lib/draws` } },
  test: {
    include: ['tests/**/*.test.ts', 'examples/vitest/*.test.js'],
    globalSetup: 'tests/support/global-setup.ts',
    // Many tests wait on a lease or a process, so it takes several workers to keep two cores busy.
    maxWorkers: 4,
    // Loading the server's modules anew for each file would take a fifth of the run.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
