import type { Page } from '@playwright/test';
import { calls, MODEL_KEY, says, startModel } from '../tests/support/model';
import { startServer } from '../tests/support/server';
import { CHECK_IN, decide, modalOn, SMITH } from './support/consent';
import { expect, test } from './support/fixtures';
import { alertOn, button, card, open, reload, say } from './support/page';

const REQUEST = 'Can you check me in for PNR ABC123 last name Smith?';

const log = (page: Page) => page.getByRole('log', { includeHidden: true });

/** Collects the headers of the page's MCP requests, as they went over the wire. */
function watchMcp(page: Page) {
  const sent: Promise<Record<string, string>>[] = [];
  page.on(
    'request',
    (request) => /\/agents\/all\/mcp\?.*lean=[01]$/.test(request.url()) && sent.push(request.allHeaders()),
  );
  return async () => {
    expect(sent.length).toBeGreaterThan(3);
    for (const headers of await Promise.all(sent)) {
      expect(headers.authorization).toMatch(/^Bearer eyJ/);
      expect(headers).not.toHaveProperty('cookie');
    }
  };
}

test('a check-in stops after Cancel, and ends in a boarding pass after Approve', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  const expectOnlyAgentCredential = watchMcp(page);
  await openAsOwner('/assistant');
  await expect(card(page, 'Conversation')).toContainText('Scripted agent');
  await say(page, REQUEST);
  await expect(log(page)).toContainText('BA245, LHR to JFK');
  await expect(modalOn(page)).toContainText('From assistant');
  await decide(page, 'Cancel', 'Check in Alex Smith');
  await expect(log(page)).toContainText('You cancelled, so I have stopped.');
  await expect(log(page).locator('summary')).toContainText(['get_flight_details', 'request_consent']);
  await expect(log(page).locator('summary')).toHaveCount(2);
  expect(await sandbox.entries({ type: 'checkin.completed' })).toEqual([]);

  await say(page, REQUEST);
  await decide(page, 'Approve', 'Check in Alex Smith');
  await expect(card(page, 'Boarding pass')).toContainText(/M1SMITH\/ALEX.*014A/);
  expect(await sandbox.entries({ type: 'checkin.completed' })).toMatchObject([{ facts: { actor: 'assistant' } }]);
  await expectOnlyAgentCredential();
});

test('it buys a flight and books a stay through the wallet, and keeps markup as text', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await openAsOwner('/assistant');
  await say(page, '<img src=x onerror=alert(1)>');
  await expect(log(page)).toContainText(/<img src=x onerror=alert\(1\)>.*Choose a task/);
  await button(page, 'Start again').click();
  await button(page, /^Book the cheapest flight/).click();
  await decide(page, 'Approve', /Pay €.*MAD.*LHR on 2027-01-15/);
  await expect(button(page, 'Download receipt')).toBeVisible();

  await say(page, 'Now a hotel that takes our spaniel, 5 to 7 March');
  await expect(page.getByLabel('Dogs', { exact: true })).toHaveValue('1');
  await button(page, 'Confirm').click();
  await page.getByLabel('Room').selectOption('The Roste: Coach Room, £336.00');
  await button(page, 'Confirm').click();
  await expect(page.getByLabel("Guest's name")).toHaveAccessibleDescription('Give the name.');
  await page.getByLabel("Guest's name").fill('Alex Smith');
  await button(page, 'Confirm').click();
  await decide(page, 'Approve', 'to The Roste');
  await expect(log(page)).toContainText('Coach Room for Alex Smith, Fri 5 Mar to Sun 7 Mar');
  expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(2);

  await reload(page);
  await expect(button(page, 'Download receipt')).toBeVisible();
  await openAsOwner('/hotels?venue=the-roste-burnton');
  await button(card(page, 'Your stays here'), 'Cancel stay').click();
  await decide(page, 'Approve', 'Cancel your stay at The Roste');
  await expect(card(page, 'Your stays here')).toContainText('Cancelled, with');
});

test('it shops by its cards, through a reload at a card, at the modal and in mid-payment', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await openAsOwner('/assistant');
  await say(page, 'Order 3 coffees');
  await reload(page);
  await button(page, 'Confirm').click();
  await expect(page.getByLabel('How many')).toHaveValue('3');
  await expect(page.getByLabel('Product')).toHaveValue('');
  await page.getByLabel('Product').selectOption({ index: 1 });
  await page.getByLabel('How many').fill('2');
  expect(await sandbox.entries({ type: 'consent.requested' })).toEqual([]);
  await button(page, 'Confirm').dblclick();
  await expect(modalOn(page)).toBeVisible();
  await reload(page);
  await sandbox.control('PUT', '/faults', { faults: [{ fault: 'delay', operation: 'place_order', ms: 5000 }] });
  await decide(page, 'Approve', /2 × .*coffee/i);
  await expect(log(page).locator('summary').last()).toContainText(/place_order.*Calling/);
  await reload(page);
  await expect(log(page)).toContainText(/How many: 2.*Ordered for €/s);
  expect(await sandbox.entries({ type: 'consent.requested' })).toHaveLength(1);
  expect(await sandbox.entries({ type: 'checkout.completed' })).toHaveLength(1);
});

test('Stop withdraws the agent’s request, and only an expired token is replaced unasked', async ({
  page,
  sandbox,
  openAsOwner,
  expectedErrors,
}) => {
  await openAsOwner('/assistant');
  await say(page, REQUEST);
  await button(modalOn(page), 'Decide later').click();
  await button(page, 'Stop').click();
  await expect(log(page)).toContainText('The agent stopped waiting');
  await expect(log(page)).toContainText('Stopped.');
  const [{ consent_id }] = (await sandbox.control('GET', '/consents')).body.consents;
  expect((await sandbox.control('POST', `/consents/${consent_id}`, { decision: 'approve' })).status).toBe(409);

  expectedErrors.push(/status of 401 .*\/agents\/all\/mcp\?/);
  await sandbox.advance(31 * 86_400);
  await say(page, 'Am I checked in?');
  await expect(log(page)).toContainText('in seat 14A, and not checked in yet');

  const tokens = async () => (await sandbox.control('GET', '/tokens')).body.tokens;
  for (const { id } of await tokens()) await sandbox.control('DELETE', `/tokens/${id}`);
  await say(page, 'What gate is DEF456 Garcia?');
  await expect(log(page)).toContainText('I have stopped. That token has been revoked');
  expect(await tokens()).toHaveLength(2);
  await button(page, 'Give it a new token').click();
  await say(page, 'What gate is DEF456 Garcia?');
  await expect(log(page)).toContainText('You are on UA500');
  await expect(button(page, 'Give it a new token')).toBeHidden();
});

test("the operator's model drives the same tools, and a guest gets the script", async ({ page, expectedErrors }) => {
  const model = await startModel();
  model.reply = (messages) => {
    const { role, content, tool_call_id } = messages.at(-1);
    if (role === 'user') return calls('get_flight_details', SMITH);
    if (tool_call_id === 'call_get_flight_details') return calls('request_consent', CHECK_IN);
    const { status, token, seat } = JSON.parse(content);
    if (status === 'approved') return calls('confirm_check_in', { ...SMITH, consent_token: token });
    return says(`<b>${status ?? `Seat ${seat}`}</b>`);
  };
  const server = await startServer({ env: model.env });
  try {
    const expectOnlyAgentCredential = watchMcp(page);
    await page.goto(server.signInLink);
    await page.waitForURL(`${server.url}/`);
    await open(page, `${server.url}/assistant`);
    const answers: Promise<string>[] = [];
    page.on('response', (response) => response.url().includes('/control/assistant') && answers.push(response.text()));
    await expect(card(page, 'Conversation')).toContainText('Model stand-in');

    await say(page, REQUEST);
    await decide(page, 'Cancel', 'Check in Alex Smith');
    await expect(log(page)).toContainText('<b>denied</b>');
    await say(page, 'Try again');
    await decide(page, 'Approve', 'Check in Alex Smith');
    await expect(card(page, 'Boarding pass')).toContainText('Specimen');
    await expect(log(page)).toContainText('<b>Seat 14A</b>');
    expect(model.requests).toHaveLength(7);
    await expectOnlyAgentCredential();

    expectedErrors.push(/status of 503 .*\/assistant\/steps$/);
    model.reply = () => ({ status: 401, body: { error: { message: `Wrong key ${MODEL_KEY}` } } });
    await say(page, 'Thanks');
    await expect(alertOn(page)).toContainText('answered with HTTP 401');
    expect([await page.content(), ...(await Promise.all(answers))].join()).not.toContain(MODEL_KEY);

    await page.goto('about:blank');
    await page.goto('about:blank');
    await page.context().clearCookies();
    await open(page, `${server.url}/assistant`);
    await button(page, 'Start a guest sandbox').click();
    await expect(card(page, 'Conversation')).toContainText(/Scripted agent.*not opened their model to guests/);
  } finally {
    await page.close();
    await Promise.all([server.stop(), model.stop()]);
  }
});
