import { expect, inject, test } from 'vitest';
import { decide } from '../support/consent';
import { LONGER, newGuest, ROSTE } from '../support/hotels';
import { newSandbox, refusalOf, succeeded } from '../support/sandbox';

async function bookedStay() {
  const sandbox = await newSandbox(inject('server'));
  const guest = await newGuest(sandbox);
  const booking = await guest.booked();
  const asBuyer = (agent, operation, input) =>
    sandbox.control('POST', `/orders/${booking.id}/calls`, { agent, operation, input });
  return { sandbox, guest, booking, asBuyer };
}

test("in a buyer's place the owner reaches only that order, and still needs the approval", async () => {
  const { sandbox, guest, booking, asBuyer } = await bookedStay();
  const other = await guest.booked({ unitId: 'coach-room' });
  for (const [agent, operation, input] of [
    [ROSTE, 'request-consent', { action: 'cancel', bookingId: other.id }],
    [ROSTE, 'list-bookings', {}],
    [ROSTE, 'nothing', { bookingId: booking.id }],
    ['checkin', 'get_flight_details', { pnr: booking.id }],
  ])
    expect(refusalOf(await asBuyer(agent, operation, input))).toBe('request_invalid');

  const bookingId = booking.id;
  const { consentId, token } = succeeded(
    await asBuyer(ROSTE, 'request-consent', { action: 'cancel', bookingId }),
  ).answer;
  const cancel = async () => succeeded(await asBuyer(ROSTE, 'cancel', { bookingId, consentToken: token }));
  expect(await cancel()).toMatchObject({ status: 403, answer: { error: { code: 'consent_pending' } } });
  await decide(sandbox, consentId);
  expect(await cancel()).toMatchObject({ status: 200, answer: { refundMinor: booking.totalMinor } });
  expect((await guest.read(booking)).status).toBe('cancelled');
});

test("a no to a change's price withdraws the change, so a mandate can't pay for it instead", async () => {
  const { sandbox, guest, booking } = await bookedStay();
  const consent = await guest.approved(booking, LONGER);
  const { consent_id } = succeeded(
    await sandbox.call('wallet', 'request_mandate', { quote_id: consent.quoteId }, guest.token),
  );
  await decide(sandbox, consent_id, 'deny');
  expect(refusalOf(await guest.act(booking, LONGER, consent))).toBe('consent_denied');
  expect(await sandbox.entries({ type: 'consent.withdrawn' })).toMatchObject([
    { facts: { consent_id: consent.consentId } },
  ]);
});

test('withdrawing leaves an approval that was spent as it is', async () => {
  const { sandbox, guest, booking } = await bookedStay();
  const consent = await guest.approved(booking, LONGER);
  succeeded(await guest.act(booking, LONGER, consent));
  expect(succeeded(await sandbox.control('DELETE', `/consents/${consent.consentId}`)).status).toBe('used');
});
