import { A2A_CLIENTS } from '../tests/support/clients';
import { connectMcp } from './support/clients';
import { askConsent, CHECK_IN, decide, MOVE, modalOn, SMITH, statusOf } from './support/consent';
import { expect, newSignInLink, type Sandbox, test } from './support/fixtures';
import { button, card, expectAccessible, open } from './support/page';

for (const [protocol, connect] of Object.entries({ MCP: connectMcp, A2A: A2A_CLIENTS['A2A 1.x'] })) {
  async function outsideAgent(sandbox: Sandbox) {
    const { call } = await connect(sandbox, (await sandbox.token({ subject: 'travel-agent' })).token, 'checkin');
    return {
      ask: (input: Record<string, string>) => call('request_consent', input),
      checkIn: ({ token }: { token: string }) => call('confirm_check_in', { ...SMITH, consent_token: token }),
      move: ({ token }: { token: string }) =>
        call('select_seat', { ...SMITH, seat_number: '12A', consent_token: token }),
      booking: () => call('get_flight_details', SMITH),
    };
  }

  test(`${protocol}: a tool is refused after Cancel, after expiry and before Approve, and works after it`, async ({
    page,
    sandbox,
    openAsOwner,
  }) => {
    await openAsOwner('/ledger');
    const agent = await outsideAgent(sandbox);

    const cancelled = await agent.ask(CHECK_IN);
    await decide(page, 'Cancel', 'Check in Alex Smith');
    expect((await agent.checkIn(cancelled)).error.code).toBe('consent_denied');

    const expired = await agent.ask(CHECK_IN);
    await expect(modalOn(page)).toContainText('Expires in 2:00');
    await sandbox.advance(120);
    await expect(modalOn(page)).toContainText('Expired. Nothing was changed.');
    await expect(button(page, 'Approve')).toBeHidden();
    expect((await agent.checkIn(expired)).error.code).toBe('consent_expired');
    await expect(modalOn(page)).toBeHidden();

    const approved = await agent.ask(CHECK_IN);
    await expect(modalOn(page)).toContainText('travel-agent');
    expect((await agent.checkIn(approved)).error.code).toBe('consent_pending');
    expect((await agent.booking()).status).toBe('NOT_CHECKED_IN');
    await decide(page, 'Approve', approved.human_readable);
    expect(await agent.checkIn(approved)).toMatchObject({ already_checked_in: false });
    expect((await agent.booking()).status).toBe('CHECKED_IN');
    await expect(page.getByText('The owner approved the request to check in, in a browser.')).toBeVisible();
  });

  test(`${protocol}: the modal opens within a second`, async ({ page, sandbox, openAsOwner }) => {
    await openAsOwner('/ledger');
    const agent = await outsideAgent(sandbox);
    const delays = [];
    for (let round = 0; round < 3; round++) {
      const asked = await agent.ask(CHECK_IN);
      const askedAt = Date.now();
      // Timed in the page, because Playwright's own polling backs off.
      const shown = await page.waitForFunction(() => document.querySelector('[role=alertdialog]') && Date.now());
      delays.push(Number(await shown.jsonValue()) - askedAt);
      await decide(page, 'Cancel', asked.human_readable);
      await expect(modalOn(page)).toBeHidden();
    }
    test.info().annotations.push({ type: 'delays in ms', description: delays.join(', ') });
    // The median, so that one stall of a busy machine does not decide.
    expect(delays.sort((a, b) => a - b)[1]).toBeLessThan(1000);
  });

  test(`${protocol}: two requests queue, and more clicks and keys never reach the second`, async ({
    page,
    sandbox,
    openAsOwner,
  }) => {
    await openAsOwner('/ledger');
    const agent = await outsideAgent(sandbox);
    const [first, second] = [await agent.ask(MOVE), await agent.ask(CHECK_IN)];
    await expect(modalOn(page)).toContainText('1 more waiting');
    await expect(modalOn(page).getByRole('deletion')).toHaveText('14A');
    await expect(modalOn(page)).toContainText('seat_number"12A"');

    await button(page, 'Approve').click();
    await expect(modalOn(page)).toContainText('Approved.');
    await page.mouse.down();
    await page.mouse.up();
    await page.keyboard.press('Enter');
    await expect(modalOn(page)).toContainText(first.human_readable);
    expect(await agent.move(first)).toMatchObject({ seat_number: '12A' });
    expect((await agent.checkIn(second)).error.code).toBe('consent_pending');

    await button(page, 'Next request').click();
    await decide(page, 'Cancel', second.human_readable);
    expect(await agent.booking()).toMatchObject({ seat: '12A', status: 'NOT_CHECKED_IN' });
  });
}

test('a stray Enter decides nothing, and a request put off is found again', async ({ page, sandbox, openAsOwner }) => {
  await openAsOwner('/approvals');
  const asked = await askConsent(sandbox, MOVE);
  await expect(button(page, 'Approve')).toBeEnabled();
  await expect(modalOn(page)).toBeFocused();
  for (const key of ['Enter', 'Space']) await page.keyboard.press(key);
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await expect(modalOn(page)).toBeHidden();
  expect(await statusOf(sandbox, asked)).toBe('pending');
  await button(card(page, 'Waiting for you'), 'Review').click();
  await decide(page, 'Approve', asked.human_readable);
  await expect(card(page, 'Decided or expired')).toContainText('Approved');
});

test('over the open drawer, a request decided elsewhere is not replaced by the next', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await openAsOwner('/');
  await button(page, 'Menu').click();
  const [first, second] = [await askConsent(sandbox, MOVE), await askConsent(sandbox, CHECK_IN)];
  await expect(modalOn(page)).toContainText('1 more waiting');
  await sandbox.control('POST', `/consents/${first.consent_id}`, { decision: 'deny' });
  await expect(modalOn(page)).toContainText('Cancelled. Nothing was changed.');
  await expect(button(page, 'Approve')).toBeHidden();

  await button(page, 'Next request').click();
  await decide(page, 'Approve', second.human_readable);
  expect(await statusOf(sandbox, second)).toBe('approved');
  await page.getByRole('dialog').getByRole('link', { name: 'Ledger' }).click();
  await expect(page).toHaveURL(`${sandbox.base}/ledger`);
});

test("an approval link shows nothing to a stranger or another sandbox's owner, and outlasts signing in", async ({
  page,
  server,
  sandbox,
}) => {
  await askConsent(sandbox, CHECK_IN);
  const asked = await askConsent(sandbox, MOVE);
  async function expectShutOut(reason: string, status: number): Promise<void> {
    await open(page, asked.approval_url);
    await expect(page.getByText(reason)).toBeVisible();
    expect(await page.content()).not.toContain('Smith');
    const attempt = await page.request.post(`${sandbox.base}/api/control/consents/${asked.consent_id}`, {
      data: { decision: 'approve' },
      headers: { origin: server.url },
    });
    expect(attempt.status()).toBe(status);
    expect(await statusOf(sandbox, asked)).toBe('pending');
  }
  await expectShutOut('The link alone approves nothing', 401);
  await open(page, `${sandbox.base}/approvals`);
  await button(page, 'Start a guest sandbox').click();
  await expect(page.getByText('Nothing is waiting')).toBeVisible();
  await expectShutOut('You own another sandbox', 403);

  await page.getByRole('link', { name: 'Sign in as the operator' }).click();
  await page.waitForLoadState('networkidle');
  await page.getByLabel("Operator's sign-in link").fill(await newSignInLink(server));
  await button(page, 'Sign in as the operator').click();
  await expect(page).toHaveURL(asked.approval_url);
  await decide(page, 'Approve', asked.human_readable);
  expect(await statusOf(sandbox, asked)).toBe('approved');
});

test('one modal shows a seat and the check-in, and its approval ends the wait and makes both', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await openAsOwner('/ledger');
  const { call } = await connectMcp(sandbox, (await sandbox.token()).token, 'checkin');
  const { consent_id, token } = await call('request_consent', { ...CHECK_IN, seat_number: '12A' });
  const waiting = call('get_consent_status', { consent_id, wait_seconds: 25 });
  await expect(modalOn(page).locator('ins')).toContainText(['12A', 'Checked in']);
  await decide(page, 'Approve', 'from seat 14A to seat 12A, and check in');
  expect((await waiting).status).toBe('approved');
  expect((await call('confirm_check_in', { ...SMITH, seat_number: '12A', consent_token: token })).seat).toBe('12A');
});
