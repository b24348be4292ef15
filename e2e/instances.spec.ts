import { findPostgres, startPostgres } from '../scripts/postgres.mjs';
import { atOnce, sandboxAt } from '../tests/support/sandbox';
import { OPERATOR_KEY, startServer } from '../tests/support/server';
import { askConsent, CHECK_IN, decide, statusOf } from './support/consent';
import { expect, test } from './support/fixtures';

test('a consent requested at one instance opens the modal at another', async ({ page }) => {
  test.skip(!findPostgres() && !process.env.FAREGROUND_TEST_REQUIRE_PROGRAMS, 'PostgreSQL is not installed.');
  const postgres = await startPostgres();
  const env = { FAREGROUND_DATABASE_URL: postgres.url, FAREGROUND_SECRET: 'shared-by-both' };
  const [watched, called] = await atOnce(2, () => startServer({ env }));
  try {
    await page.goto(called.signInLink.replace(called.url, watched.url));
    await page.waitForURL(`${watched.url}/`);
    const sandbox = sandboxAt(called.url, OPERATOR_KEY);
    const consent = await askConsent(sandbox, CHECK_IN);
    await decide(page, 'Approve', 'Check in Alex Smith');
    expect(await statusOf(sandbox, consent)).toBe('approved');
  } finally {
    await page.close();
    await Promise.all([watched.stop(), called.stop()]);
    await postgres.stop();
  }
});
