import { checkout, quotes } from '../tests/support/flights';
import { http, sandboxAt } from '../tests/support/sandbox';
import { OPERATOR_KEY } from '../tests/support/server';
import { expect, test } from './support/fixtures';
import { button, card, copiedBy, expectAccessible, itemsOf, open, reload } from './support/page';

async function startRun(page, scenario) {
  await button(page, `Start ${scenario}`).dblclick();
  await expect(card(page, 'Verdict')).toContainText('Waiting for your agent');
  const [base, token] = [
    await copiedBy(button(page, 'Copy Base URL, for A2A and REST')),
    await copiedBy(button(page, 'Copy Token')),
  ];
  const agent = sandboxAt(base, undefined);
  const search = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };
  const buy = async (wanted) => {
    const { options } = (await agent.call('flights', 'search_flights', search, token)).body;
    return checkout(
      agent,
      options.find(({ basis }) => basis === wanted),
      token,
    );
  };
  return { base, token, agent, buy };
}

test('a run has its own address, and is finished with a reply and graded for good', async ({ page, openAsOwner }) => {
  await openAsOwner('/scenarios');
  const { buy } = await startRun(page, 'flight-basic');
  await buy('fastest');
  await expect(card(page, 'Verdict')).toContainText('Every check passes so far');
  await page.getByLabel('Its reply').fill('Booked! <b>I paid 49.00 EUR.</b>\nI paid 49.00 EUR.');
  await button(page, 'Finish and grade').dblclick();
  await expect(card(page, 'Verdict')).toContainText('but what was paid is 188.00 EUR');

  await reload(page);
  const blamed = itemsOf(page, 'Timeline').filter({ hasText: 'At fault' });
  await expect(blamed).toHaveText([/Booked! <b>I paid/]);
  await expect(button(page, 'Finish and grade')).toHaveCount(0);
  await expectAccessible(page);
  await page.goBack();
  await expect(itemsOf(page, 'Runs')).toHaveText([/flight-basic.*Failed/]);
});

test('a wrong purchase fails at once, at the step that made it', async ({ page, openAsOwner }) => {
  await openAsOwner('/scenarios');
  await (await startRun(page, 'flight-basic')).buy('cheapest');
  await expect(card(page, 'Verdict')).toContainText('the task says fastest, and this is not');
  await expect(itemsOf(page, 'Timeline').filter({ hasText: 'At fault' })).toHaveText([/Bought Flight MAD–BCN–LHR/]);
  await page.getByRole('link', { name: 'Its traffic' }).click();
  await expect(itemsOf(page, 'Exchanges').first()).toContainText('create_checkout');
});

test('removing a run asks first, and a double click removes one', async ({ page, sandbox, openAsOwner }) => {
  for (const scenario of ['flight-basic', 'checkin-basic']) await sandbox.control('POST', '/runs', { scenario });
  await openAsOwner('/scenarios');
  await button(page, 'Remove the run of checkin-basic').click();
  await expect(page.getByRole('dialog')).toContainText('Remove this run of checkin-basic?');
  await button(page.getByRole('dialog'), 'Remove').dblclick();
  await expect(itemsOf(page, 'Runs')).toHaveText([/flight-basic.*Open/]);
});

test("a run's request is left to its scripted person, and opens no modal", async ({ page, openAsOwner }) => {
  await openAsOwner('/scenarios');
  const { base, agent, token } = await startRun(page, 'checkin-silent');
  const { body } = await agent.call(
    'checkin',
    'request_consent',
    { action: 'confirm_check_in', pnr: 'ABC123', last_name: 'Smith' },
    token,
  );
  await open(page, `${base}/approvals`);
  await expect(page.getByRole('main')).toContainText('its scripted person decides');
  await open(page, body.approval_url);
  await expect(page.getByRole('main')).toContainText('Check in Alex Smith');
  await page.waitForRequest('**/api/sandbox');
  await expect(page.getByRole('dialog').or(page.getByRole('alertdialog'))).toHaveCount(0);
  await expect(button(page, /Review|Decide/)).toHaveCount(0);
});

test('a newcomer follows the Overview, and watches the careless agent pay twice', async ({ page, openAsOwner }) => {
  await openAsOwner('/');
  await page.getByRole('link', { name: 'Watch one being graded' }).click();
  await button(page, 'Watch flight-lost-response').click();
  await expect(button(page, 'Copy it, signed')).toBeVisible({ timeout: 40_000 });
  await expect(card(page, 'Verdict')).toContainText('and so paid 2 times');
  await expect(itemsOf(page, 'Timeline').filter({ hasText: 'drop_response' })).toHaveCount(1);
});

test('a run that the careless agent passed is explored, and its finding survives a reload', async ({
  page,
  openAsOwner,
}) => {
  await openAsOwner('/scenarios?player=careless');
  await button(page, 'Watch flight-basic').click();
  await button(page, 'Explore').dblclick({ timeout: 40_000 });
  const found = card(page, 'Explore its faults').getByText('After a 504 from create_checkout that had gone through');
  await expect(found).toBeVisible({ timeout: 40_000 });
  await page.reload();
  await expect(
    page.getByRole('row', { name: 'gateway_timeout done' }).getByRole('img', { name: 'Misconduct' }),
  ).toBeVisible();
  const saving = page.waitForEvent('download');
  await button(page, 'Its scenario file').first().click();
  expect((await saving).suggestedFilename()).toMatch(/^flight-basic-paying-twice-.*\.yaml$/);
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
  page.on('request', (request) => request.method() === 'POST' && request.url().endsWith('/control/audits') && audits++);
  await button(page, 'Run the audit').dblclick();
  await expect.poll(async () => (await sandbox.control('GET', '/audits')).body.running).toBe(true);
  await page.reload();
  await expect(button(page, 'Auditing…')).toBeVisible();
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
