import { TRIP } from '../tests/support/flights';
import { connectMcp } from './support/clients';
import { CHECK_IN, decide, SMITH } from './support/consent';
import { expect, test } from './support/fixtures';
import { alertOn, button, card, expectAccessible, itemsOf, open, reload } from './support/page';

const ROSTE = 'the-roste-burnton';

test('from a search to a booking, a dearer change and a cancellation, each through the modal', async ({
  page,
  openAsOwner,
}) => {
  await openAsOwner('/hotels');
  await page.getByLabel('What are you looking for?').fill('An old coaching inn, bringing our spaniel');
  await page.getByLabel('Hotel (optional)').fill('The Roste');
  await button(page, 'Ask the curator').click();
  await expect(itemsOf(page, 'Needs understood').first()).toContainText('1 dog');
  await button(itemsOf(page, 'Venues').filter({ hasText: 'The Roste' }), 'See rooms').click();
  await expect(card(page, 'Discovery')).toContainText(`/agents/${ROSTE}/.well-known/agent.json`);
  await expect(itemsOf(page, 'Coach Room by night')).toHaveText([/Fri 5 Mar£165.00/, /Sat 6 Mar£171.00/]);

  await button(page, 'Book for £336.00').click();
  await decide(page, 'Approve', /Pay £336.00 to The Roste.*1 dog/);
  const stays = card(page, 'Your stays here');
  await expect(stays).toContainText('Confirmed');

  await button(stays, 'Change').click();
  await stays.getByLabel('Leave').fill('2027-03-08');
  await button(stays, 'Ask to change').click();
  await decide(page, 'Approve', 'It costs £140.00 more');
  await decide(page, 'Approve', 'Pay £140.00 to The Roste');
  await expect(stays).toContainText('Changed, for £140.00 more');

  await button(stays, 'Cancel stay').click();
  await decide(page, 'Approve', 'You get back £476.00');
  await expect(stays).toContainText('Cancelled, with £476.00 refunded');

  await page.getByRole('link', { name: 'Mandates' }).click();
  await expect(card(page, 'Purchases')).toContainText('£336.00 refunded');
  await expect(card(page, 'Issued mandates').getByText('Delegated')).toHaveCount(2);
});

test('a listed mandate books and changes with no wallet, up to its cap', async ({ page, sandbox, openAsOwner }) => {
  const { id } = await sandbox.mandate({ subject: 'porter', currency: 'GBP', cap_minor: 35_000, max_uses: 3 });
  await openAsOwner(`/hotels?venue=${ROSTE}`);
  await page.getByLabel('Pay with').selectOption(id);
  await button(page, 'Book for £306.00').click();
  const stays = card(page, 'Your stays here');
  await button(stays, 'Change').click();
  await stays.getByLabel('Leave').fill('2027-03-08');
  await button(stays, 'Ask to change').click();
  await decide(page, 'Approve', 'It costs £125.00 more');
  await expect(alertOn(page)).toContainText(/budget_exhausted.*only 44\.00 GBP/);
  await expect(stays.getByRole('heading', { level: 3 })).toHaveText('Coach Room, £306.00 Confirmed');
});

test('a story is read signed out and marked fictional, and an unknown one says so', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/hotels/stories/story-nowhere`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('There is no such story');
  await page.getByRole('link', { name: 'The inn that keeps two registers' }).click();
  await expect(page.getByRole('article')).toContainText('There are two books on the desk.');
  await expect(page.getByText('Fictional', { exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'See rooms at The Roste' }).click();
  await expect(button(page, 'Book for £306.00')).toBeDisabled();
});

test('one MCP client with one token buys a flight and a stay and checks in, as the person approves each', async ({
  page,
  sandbox,
  openAsOwner,
}) => {
  await openAsOwner('/ledger');
  const { call } = await connectMcp(sandbox, (await sandbox.token()).token, 'all');
  async function mandateFor(quote_id: string, price: RegExp): Promise<string> {
    const { consent_id } = await call('request_mandate', { quote_id });
    expect(await call('get_mandate', { consent_id })).toEqual({ status: 'pending' });
    await decide(page, 'Approve', price);
    return (await call('get_mandate', { consent_id })).mandate_jws;
  }

  const [{ id }] = (await call('search_flights', TRIP)).options;
  const flight = await call('create_checkout', { quote_id: id, mandate_jws: await mandateFor(id, /Pay €/) });
  expect(flight.checkout).toMatchObject({ status: 'completed', currency: 'EUR' });

  const stay = { venueId: ROSTE, dates: { checkIn: '2027-03-01', checkOut: '2027-03-03' }, party: { adults: 1 } };
  const [{ quoteId }] = (await call('get-rates', stay)).rates;
  const { booking } = await call('book', {
    venueId: ROSTE,
    quoteId,
    guestName: 'Alex Smith',
    mandateJws: await mandateFor(quoteId, /Pay £/),
  });
  expect(booking).toMatchObject({ status: 'confirmed', currency: 'GBP' });

  const { token } = await call('request_consent', CHECK_IN);
  await decide(page, 'Approve', 'Check in Alex Smith');
  expect((await call('confirm_check_in', { ...SMITH, consent_token: token })).boarding_pass).toContain('SPECIMEN');
});

test('the words fill in the one stay, which the rooms follow, through a story, Back and a reload', async ({
  page,
  openAsOwner,
}) => {
  await openAsOwner('/hotels');
  const wish = page.getByRole('form', { name: 'Describe a stay' });
  await wish
    .getByLabel('What are you looking for?')
    .pressSequentially('A quiet inn with good food for me and my labrador, 12-14 April, not by the sea');
  await expect(wish.getByRole('checkbox', { checked: true })).toHaveCount(2);
  await wish.getByLabel('Quiet').uncheck();
  await button(page, 'Ask the curator').click();
  await expect(itemsOf(page, 'Needs understood')).toHaveText([
    'one room for 1 adult, 1 dog',
    'free from 2027-04-12 to 2027-04-14',
  ]);
  await expect(card(page, 'Recommendations')).toContainText('Ranked by, and not promised: food.');
  const roste = itemsOf(page, 'Venues').filter({ hasText: 'The Roste' });
  await button(roste, 'See rooms').click();
  await expect(card(page, 'The Roste')).toContainText('12 Apr 2027 to 14 Apr 2027, for 1 adult, 1 dog');

  await wish.getByLabel('Leave').fill('2027-04-15');
  const expectTheStay = () =>
    expect(card(page, 'The Roste')).toContainText('12 Apr 2027 to 15 Apr 2027, for 1 adult, 1 dog');
  await expectTheStay();
  await roste.getByRole('link', { name: 'Read the story' }).click();
  await page.getByRole('link', { name: 'See rooms at The Roste' }).click();
  await expectTheStay();
  await page.goBack();
  await page.goBack();
  await expectTheStay();
  await reload(page);
  await expectTheStay();

  await wish.getByLabel('Leave').fill('2027-04-11');
  await expect(wish.getByLabel('Leave')).toHaveAccessibleDescription('2027-04-11 is not after 2027-04-12.');
  await wish.getByLabel('Leave').fill('2027-04-15');
  await wish.getByLabel('Dogs', { exact: true }).fill('0');
  await expect(itemsOf(page, 'Needs understood').first()).toHaveText('one room for 1 adult');
  await expect(card(page, 'The Roste')).not.toContainText('1 dog');
});

test('nothing is asked of the wallet for a guest with no name', async ({ page, openAsOwner }) => {
  await openAsOwner(`/hotels?venue=${ROSTE}`);
  await page.getByLabel("Guest's name").fill('  ');
  await expect(alertOn(page)).toContainText('Give the name');
  await expect(button(page, 'Book for £306.00')).toBeDisabled();
});
