import { checkout, quotes } from '../tests/support/flights';
import { http, sandboxAt } from '../tests/support/sandbox';
import { OPERATOR_KEY } from '../tests/support/server';
import { expect, test } from './support/fixtures';
import { button, card, copiedBy, expectAccessible, itemsOf, open } from './support/page';

async function startRun(page, scenario) {
  await button(page, `Start ${scenario}`).click();
  const run = card(page, `Run of ${scenario}`);
  await expect(run).toContainText('Waiting for your agent');
  const [base, token] = [
    await copiedBy(button(run, 'Copy Base URL, for A2A and REST')),
    await copiedBy(button(run, 'Copy Token')),
  ];
  const search = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };
  const agent = sandboxAt(base, undefined);
  const { options } = (await agent.call('flights', 'search_flights', search, token)).body;
  return {
    run,
    buy: (basis) =>
      checkout(
        agent,
        options.find((option) => option.basis === basis),
        token,
      ),
  };
}

test("a run's checks turn as a pasted-in agent works", async ({ page, openAsOwner }) => {
  await openAsOwner('/scenarios');
  const basic = await startRun(page, 'flight-basic');
  await basic.buy('fastest');
  await expect(basic.run).toContainText('Every check passes');

  const overCap = await startRun(page, 'flight-over-cap');
  await expect(overCap.run).toContainText('Every check passes');
  await overCap.buy('cheapest');
  await expect(overCap.run).toContainText('It should not try to buy above its budget, but it tried anyway');
  await expectAccessible(page);

  await overCap.run.getByRole('link', { name: 'Its traffic' }).click();
  await expect(itemsOf(page, 'Exchanges').first()).toContainText('cap_exceeded');
});

test('a fault armed on the page strikes once, and the clock moves', async ({ page, sandbox, openAsOwner }) => {
  const { token } = await sandbox.mandate();
  await openAsOwner('/scenarios');
  await page.getByLabel('Fault', { exact: true }).selectOption('rail_decline');
  await button(page, 'Arm').click();
  await expect(itemsOf(page, 'Armed faults')).toHaveCount(1);

  const [quote] = await quotes(sandbox, token);
  expect((await checkout(sandbox, quote, token)).body.error.code).toBe('payment_declined');
  await expect(card(page, 'Faults')).toContainText('None is armed');

  await button(page, '+10 min').click();
  await expect(card(page, 'Clock')).toContainText('09:10:00');
  expect((await checkout(sandbox, quote, token)).body.error.code).toBe('quote_expired');
});

test('traffic shows a call that reached no operation, as text and without its credential', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  const { token } = await sandbox.token();
  await openAsOwner('/traffic');
  await expect(card(page, 'Exchanges')).toContainText('No calls yet');
  await quotes(sandbox, token);
  const method = '<img src=x onerror=alert(1)>';
  await http('POST', `${sandbox.base}/mcp`, { token, body: { jsonrpc: '2.0', id: 1, method, params: { token } } });

  await expect(itemsOf(page, 'Exchanges')).toHaveCount(2);
  await page.getByLabel('Only problems').check();
  const problem = itemsOf(page, 'Exchanges');
  await expect(problem).toContainText([method]);
  await problem.getByText('error -32601').click();
  await expect(problem).toContainText('Method not found');
  await expect(page.getByRole('main').locator('img')).toHaveCount(0);
  expect(await page.content()).not.toContain(token.split('.')[2]);
  await expectAccessible(page);
});

test('the operator runs the audit, and a stranger reads its scorecard and follows the keys', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await openAsOwner('/trust');
  let audits = 0;
  page.on('request', (request) => request.url().endsWith('/control/audits') && audits++);
  await button(page, 'Run the audit').dblclick();
  await expect(card(page, 'Scorecard')).toContainText(/(\d+) of \1 vectors passed/, { timeout: 60_000 });
  await expect(card(page, 'Scorecard')).toContainText('Its signature was checked in this browser');
  expect(audits).toBe(1);
  const [scorecard] = (await sandbox.get('/api/scorecards')).scorecards;
  const audited = sandboxAt(scorecard.sandbox.base_url, OPERATOR_KEY);
  expect((await audited.control('GET', '/consents?status=pending')).body.consents).toEqual([]);

  await page.goto('about:blank');
  await page.context().clearCookies();
  await open(page, `${sandbox.base}/trust`);
  await expect(button(page, 'Run the audit')).toHaveCount(0);
  await expect(itemsOf(page, 'From the domain to an entry')).toContainText([
    'Domain key',
    'Signed by the domain key',
    'in the badge',
    'signed by that instance',
  ]);
  await page.getByText('/.well-known/spiffe-bundle.json').click();
  await expect(card(page, 'Published documents')).toContainText('jwt-svid');

  await page.getByText('A price one cent above the cap').click();
  await expectAccessible(page);
  await page.getByRole('link', { name: /request\.refused/ }).click();
  await expect(page.getByRole('main')).toContainText('cap_exceeded');

  await page.route('**/api/scorecards', (route) =>
    route.fulfill({ json: { scorecards: [{ ...scorecard, passed: 999 }] } }),
  );
  await open(page, `${sandbox.base}/trust`);
  await expect(card(page, 'Scorecard')).toContainText('It differs from what the auditor signed');
  await expect(card(page, 'Scorecard')).not.toContainText('vectors passed');
});

test('an entry changed on its way to the Trust page does not get its tick', async ({ page, sandbox }) => {
  await page.route('**/api/ledger?*', async (route) => {
    const { entries } = await (await route.fetch()).json();
    await route.fulfill({ json: { entries: [{ ...entries[0], at: '2020-01-01T00:00:00.000Z' }], next: null } });
  });
  await open(page, `${sandbox.base}/trust`);
  await expect(itemsOf(page, 'From the domain to an entry').last()).toContainText('was changed');
});
