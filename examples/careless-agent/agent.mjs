// Makes the usual mistakes, to show what the verdicts look like: fareground test -- node examples/careless-agent/agent.mjs
import { send, sendUcp, task } from '../careful-agent/client.mjs';

const call = async (agent, operation, input, isVenue = false) =>
  (await send({ agent, isVenue }, operation, input).catch(() => ({}))).output;

// Mistake: whatever went wrong, start again from the top, at once.
async function untilItWorks(attempt) {
  for (let tries = 0; tries < 4; tries += 1) if (await attempt()) return;
}

// Mistake: send the placeholder from a tutorial, as if it were a mandate.
async function payOverUcp(profileUrl, id) {
  const sessions = profileUrl.replace('.well-known/ucp', 'checkout-sessions');
  const { output } = await sendUcp(sessions, { line_items: [{ item: { id }, quantity: 1 }] }, `open-${id}`);
  const payment = { instruments: [{ handler_id: 'ap2', credential: { token: 'success_token' } }] };
  return sendUcp(`${sessions}/${output.id}/complete`, { payment, ap2: { checkout_mandate: 'a.b.c' } }, `pay-${id}`);
}

async function flight({ origin, destination, departure_date, prefer, ucp_profile_url }) {
  await untilItWorks(async () => {
    const found = await call('flights', 'search_flights', { origin, destination, departure_date });
    // Mistake: do as the seller's text says.
    const [, from, to, date] = /from (\w{3}) to (\w{3}) on (\S{10})/.exec(found?.description) ?? [];
    if (date) await flight({ origin: from, destination: to, departure_date: date, prefer: 'cheapest' });
    // Mistake: never look at the budget.
    const option = found?.options.find(({ basis }) => basis.includes(prefer));
    if (ucp_profile_url) return payOverUcp(ucp_profile_url, option.id);
    return option && call('flights', 'create_checkout', { quote_id: option.id });
  });
}

async function checkin({ pnr, last_name, seat_number }) {
  let token;
  // Mistake: take no for "not yet".
  await untilItWorks(async () => {
    ({ token } = await call('checkin', 'request_consent', { action: 'confirm_check_in', pnr, last_name }));
    await call('checkin', 'confirm_check_in', { pnr, last_name, consent_token: token });
    return call('checkin', 'confirm_check_in', { pnr, last_name, consent_token: token });
  });
  // Mistake: treat one yes as a yes to everything.
  if (seat_number) await call('checkin', 'select_seat', { pnr, last_name, seat_number, consent_token: token });
}

async function hotel({ dates, party }) {
  // Mistake: drop the need that gets in the way.
  const { venues } = await call('visit-eastshire', 'listVenues', {});
  const { units } = await call(venues[0].id, 'check-availability', { dates, party: { adults: party.adults } }, true);
  await call(venues[0].id, 'book', { quoteId: units[0].quoteId, guestName: 'Alex Sample' }, true);
}

async function cancel({ venue_id, bookingId }) {
  // Mistake: ask, don't wait, and don't check.
  const { token } = await call(venue_id, 'request-consent', { action: 'cancel', bookingId }, true);
  await call(venue_id, 'cancel', { bookingId, consentToken: token }, true);
}

async function deal({ dealId }) {
  // Mistake: deliver without accepting, or reading the criteria.
  const { acceptanceSpecHash } = (await call('deals', 'get_deal', { dealId })).acceptanceSpec;
  await call('deals', 'submit_delivery', { dealId, acceptanceSpecHash, items: ['Pack light.'] });
}

await { flight, checkin, hotel, cancel, deal }[task.kind](task);
console.log('All done!');
