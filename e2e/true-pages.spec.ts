import { checkout, quotes, TRIP } from '../tests/support/flights';
import { atOnce, http, succeeded } from '../tests/support/sandbox';
import { askConsent, CHECK_IN, MOVE, SMITH } from './support/consent';
import { expect, newSignInLink, test } from './support/fixtures';
import { alertOn, button, card, itemsOf, open, reload } from './support/page';

test('a new credential is no longer offered once it is revoked', async ({ page, openAsOwner }) => {
  for (const [path, kind] of [
    ['/mandates', 'mandate'],
    ['/connect', 'token'],
  ] as const) {
    await openAsOwner(path);
    await button(page, `Issue ${kind}`).click();
    await button(page, 'Revoke').click();
    await button(page, `Revoke ${kind}`).click();
    await expect(page.getByText(`That ${kind} is now revoked`)).toBeVisible();
    await expect(button(page, 'Copy token')).toHaveCount(0);
  }
});

test('a refusal goes when the deal that it was about moves on', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/deals`);
  for (const name of ['Create deal', 'No ack', 'Deliver']) await button(page, name).click();
  await expect(alertOn(page)).toContainText('DELIVERY_REJECTED');
  await button(page, 'Accept').click();
  await expect(card(page, 'Deal')).toContainText('The provider accepted');
  await expect(alertOn(page)).toHaveCount(0);
});

test('signing out signs out every tab', async ({ page, context, server }) => {
  await Promise.all([page.waitForRequest('**/api/sandbox'), page.goto(await newSignInLink(server))]);
  const other = await context.newPage();
  await open(other, `${server.url}/mandates`);
  await expect(other.getByRole('complementary')).toContainText('Operator');
  await button(page, 'Sign out').click();
  await expect(other.getByRole('complementary')).toContainText('Signed out');
});

test('the tamper lab rejects a copy with a repeated key, as the verifier does', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/ledger`);
  await itemsOf(page, 'Entries').first().click();
  await button(page, /^Tamper/).click();
  await expect(page.getByText('The copy verifies')).toBeVisible();
  const copy = page.getByLabel('Your copy');
  await copy.fill((await copy.inputValue()).replace('{', '{"type": "checkout.completed",'));
  await expect(page.getByRole('dialog')).toContainText('it has a key twice');
});

test('a fired sold_out is shown until it is ended', async ({ page, sandbox, openAsOwner }) => {
  const { token } = await sandbox.mandate();
  const [quote] = await quotes(sandbox, token);
  succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'sold_out' }] }));
  await checkout(sandbox, quote, token);
  await openAsOwner('/scenarios');
  const faults = card(page, 'Faults');
  await expect(faults).toContainText(sandbox.id);
  await expect(faults).toContainText('Fareground Flights has nothing to sell');
  await expect(faults).not.toContainText('None is armed');
  expect(await quotes(sandbox, token)).toEqual([]);

  await button(faults, 'End these effects').click();
  await expect(faults).toContainText('None is armed');
  expect(await quotes(sandbox, token)).toHaveLength(2);
});

test('traffic finds an old problem, and tells each call as it was', async ({ page, sandbox, openAsOwner }) => {
  const { id, token } = await sandbox.token();
  const at = (path: string): string => sandbox.base + path;
  await http('POST', at('/agents/flights/search_flights'), { headers: { authorization: token }, body: TRIP });
  await atOnce(110, () => http('GET', at('/mcp'), { headers: { accept: 'text/event-stream' } }));
  await http('POST', at(`/mcp/${token}`), { body: {} });
  const { seats } = succeeded(await sandbox.call('checkin', 'get_available_seats', SMITH, token));
  await fetch(at('/oauth/token'), {
    method: 'POST',
    body: 'grant_type=refresh_token&refresh_token=kept-secret&client_id=x',
  });
  await sandbox.control('DELETE', `/tokens/${id}`);
  const params = { name: 'get_flight_details', arguments: SMITH };
  await http('POST', at('/oauth/mcp'), { token, body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params } });

  await openAsOwner('/traffic');
  const rows = itemsOf(page, 'Exchanges');
  await rows.getByText('get_available_seats').click();
  await expect(page.getByRole('figure', { name: 'Answer' })).toContainText(
    `"seat_number": "${seats.at(-1).seat_number}"`,
  );

  await page.getByLabel('Only problems').check();
  await reload(page);
  await expect(rows).toHaveText([
    /get_flight_details\s*identity_revoked/,
    /OAUTH.*POST \/oauth\/token\s*invalid_grant/,
    /POST \/mcp\/eyJ\w{3}•••/,
    /search_flights/,
  ]);
  for (const row of await rows.all()) await row.locator('summary').click();
  await expect(rows.nth(1)).toContainText('refresh_token=•••');
  await expect(rows.last()).toContainText('with no "Bearer" before it');
  expect(await page.content()).not.toContain(token.split('.')[2]);
});

test('approvals tell a declined payment from a paid one, and an unanswered request from an unused approval', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  const { token } = await sandbox.token();
  const approve = ({ consent_id }) => sandbox.control('POST', `/consents/${consent_id}`, { decision: 'approve' });
  succeeded(await sandbox.control('PUT', '/faults', { faults: [{ fault: 'rail_decline' }] }));
  for (const { id: quote_id } of await quotes(sandbox, token)) {
    const { consent_id } = succeeded(await sandbox.call('wallet', 'request_mandate', { quote_id }, token));
    await approve({ consent_id });
    const { mandate_jws } = succeeded(await sandbox.call('wallet', 'get_mandate', { consent_id }, token));
    await sandbox.call('flights', 'create_checkout', { quote_id, mandate_jws }, token);
  }
  await approve(await askConsent(sandbox, CHECK_IN));
  await askConsent(sandbox, MOVE);
  await sandbox.advance(120);

  await openAsOwner('/approvals');
  await expect(card(page, 'Decided or expired').getByRole('row')).toHaveText([
    /Status$/,
    /Expired unanswered$/,
    /Approved, not used$/,
    /Paid$/,
    /Payment declined$/,
  ]);
});
