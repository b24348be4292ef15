import { test as base, type Cookie, expect } from '@playwright/test';
import { newSandbox, sandboxAt, succeeded } from '../../tests/support/sandbox';
import { OPERATOR_KEY, startServer } from '../../tests/support/server';
import { open } from './page';

export type Server = Awaited<ReturnType<typeof startServer>>;
export type Sandbox = Awaited<ReturnType<typeof newSandbox>>;

/** Browsers treat a name like this as they treat a LAN address: not secure, though it leads to the loopback. */
export const PLAIN_HTTP_HOST = 'fareground.test';

// Chromium logs every 4xx, and a refused operation is an answer that the pages show on purpose.
const REFUSED_OPERATION = /status of 4\d\d .*\/agents\/[\w-]+\/[\w-]+$/;

interface TestFixtures {
  /** A new sandbox, frozen at 2027-01-04T09:00:00Z, with the means to play its owner and its agents. */
  sandbox: Sandbox;
  /** Signs the page in as the operator, and opens a path of `sandbox`. */
  openAsOwner(path: string): Promise<void>;
  /** Push a pattern here when a test causes a console error on purpose. */
  expectedErrors: RegExp[];
}

interface WorkerFixtures {
  server: Server;
  operatorCookies: Cookie[];
}

export async function newSignInLink(server: Server): Promise<string> {
  return succeeded(await sandboxAt(server.url, OPERATOR_KEY).control('POST', '/sign-in-links')).url;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startServer({ env: { FAREGROUND_ALLOWED_HOSTS: PLAIN_HTTP_HOST } });
      await use(server);
      await server.stop();
    },
    // The first start may have to build the pages.
    { scope: 'worker', timeout: 300_000 },
  ],

  operatorCookies: [
    async ({ browser, server }, use) => {
      const page = await browser.newPage();
      await page.goto(await newSignInLink(server));
      await page.waitForURL(`${server.url}/`);
      const cookies = await page.context().cookies();
      await page.close();
      await use(cookies);
    },
    { scope: 'worker' },
  ],

  sandbox: async ({ server }, use) => use(await newSandbox(server, { seed: 7 })),

  openAsOwner: async ({ page, sandbox, operatorCookies }, use) => {
    await page.context().addCookies(operatorCookies);
    await use((path) => open(page, sandbox.base + path));
  },

  expectedErrors: [
    async ({ context }, use) => {
      const expected = [REFUSED_OPERATION];
      const problems: string[] = [];
      context.on('console', (message) => {
        if (message.type() === 'error') problems.push(`${message.text()} ${message.location().url}`);
      });
      context.on('weberror', (error) => problems.push(String(error.error())));
      context.on('request', (request) => {
        const { hostname } = new URL(request.url());
        if (!['', '127.0.0.1', PLAIN_HTTP_HOST].includes(hostname)) problems.push(`Another host: ${request.url()}`);
      });
      await use(expected);
      expect(problems.filter((problem) => !expected.some((pattern) => pattern.test(problem)))).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
