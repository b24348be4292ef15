import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.mjs';

export default defineConfig({
  testDir: 'e2e',
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  use: {
    launchOptions: { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] },
    screenshot: 'only-on-failure',
  },
});
