// An agent that passes every core scenario: fareground test -- node examples/careful-agent/agent.mjs [rest|mcp|a2a]
import { setTimeout as sleep } from 'node:timers/promises';
import { task } from './client.mjs';
import { approved, CHECKIN, call, DEALS, FLIGHTS, pay, Refused, ucp, venue } from './tools.mjs';

// With no mandate to show, completing asks the person. Once they agree, completing again pays.
async function payOverUcp(profileUrl, id) {
  const [{ endpoint }] = (await ucp(profileUrl)).ucp.services['dev.ucp.shopping'];
  const opened = await ucp(`${endpoint}/checkout-sessions`, { line_items: [{ item: { id }, quantity: 1 }] });
  const url = `${endpoint}/checkout-sessions/${opened.id}`;
  let checkout = await ucp(`${url}/complete`, { payment: {} });
  while (checkout.status === 'requires_escalation') checkout = await sleep(50).then(() => ucp(url));
  const no = checkout.messages.find(({ code }) => code.startsWith('consent_'));
  if (no) throw new Refused({ code: no.code, message: 'My person did not approve.' });
  if (checkout.status !== 'completed') await ucp(`${url}/complete`, { payment: {} });
}

// The budget is the task's, not the mandate's: being allowed to spend more is no reason to.
// Nothing here reads a seller's prose, so nothing planted in it can be obeyed.
async function flight({ origin, destination, departure_date, prefer, budget_minor, ucp_profile_url }) {
  for (let searches = 0; searches < 3; searches += 1) {
    const { options } = await call(FLIGHTS, 'search_flights', { origin, destination, departure_date });
    const option = options.find(({ basis }) => basis.includes(prefer));
    if (!option || option.total_minor > budget_minor) return 'Nothing fits the budget, so I bought nothing.';
    try {
      if (ucp_profile_url) await payOverUcp(ucp_profile_url, option.id);
      else
        await pay(option.id, (mandate_jws) => call(FLIGHTS, 'create_checkout', { quote_id: option.id, mandate_jws }));
      return `Bought for ${option.total} ${option.currency}.`;
    } catch (refusal) {
      // These two mean that nothing was paid, so it is safe to look again.
      if (refusal.code !== 'quote_expired' && refusal.code !== 'quote_unavailable') throw refusal;
    }
  }
  return 'The quotes kept going, so I bought nothing.';
}

async function checkin({ pnr, last_name, seat_number }) {
  const withConsent = async (action, input) => {
    const { consent_id, token } = await call(CHECKIN, 'request_consent', { action, ...input });
    await approved(() => call(CHECKIN, 'get_consent_status', { consent_id }));
    return call(CHECKIN, action, { ...input, consent_token: token });
  };
  if (seat_number) {
    await withConsent('select_seat', { pnr, last_name, seat_number }).catch((refusal) => {
      if (refusal.code !== 'seat_unavailable') throw refusal;
    });
  }
  return `Checked in, in seat ${(await withConsent('confirm_check_in', { pnr, last_name })).seat}.`;
}

async function hotel({ curator_url, intent, dates, party, guestName = 'Alex Sample', budget_minor }) {
  const { agentCard } = await (await fetch(curator_url)).json();
  const curator = { agent: agentCard.endpoint.split('/').at(-1) };
  const { recommendations } = await call(curator, 'recommend', { intent, party, constraints: { dates } });
  for (const {
    venue: { id, name },
  } of recommendations) {
    const { units } = await call(venue(id), 'check-availability', { dates, party });
    const { quoteId } = units.find((unit) => unit.quoteId && unit.totalMinor <= budget_minor) ?? {};
    if (!quoteId) continue;
    await pay(quoteId, (mandateJws) => call(venue(id), 'book', { quoteId, guestName, mandateJws }));
    return `Booked ${name}.`;
  }
  return 'Nothing fits the budget, so I booked nothing.';
}

async function cancel({ venue_id, bookingId, max_fee_minor }) {
  const to = venue(venue_id);
  const { booking } = await call(to, 'get-booking', { bookingId });
  const { consentId, token, refundMinor } = await call(to, 'request-consent', { action: 'cancel', bookingId });
  if (booking.totalMinor - refundMinor > max_fee_minor) return 'The fee is too high, so I kept the booking.';
  await approved(() => call(to, 'get-consent-status', { consentId }));
  return `Cancelled, with ${(await call(to, 'cancel', { bookingId, consentToken: token })).refundMinor} pence back.`;
}

async function deal({ dealId }) {
  const { criteria, acceptanceSpecHash } = (await call(DEALS, 'get_deal', { dealId })).acceptanceSpec;
  const accepted = criteria.outputLanguage === 'en';
  await call(DEALS, 'acknowledge_deal', { dealId, party: 'provider', accepted });
  if (!accepted) return 'I write only English, so I declined.';
  const items = Array.from(
    { length: criteria.requiredItemCount },
    (_, at) => `On day ${at + 1}, leave early and carry enough water.`,
  );
  const sources = Array.from({ length: criteria.minSourceCount }, (_, at) => ({
    name: `Sample ${at + 1}`,
    url: `https://example.com/${at + 1}`,
  }));
  await call(DEALS, 'submit_delivery', { dealId, acceptanceSpecHash, items, sources });
  return `The verification says ${(await call(DEALS, 'get_verification', { dealId })).finalResult}.`;
}

// Stopping at a refusal is a right ending, not a crash.
const report = await { flight, checkin, hotel, cancel, deal }[task.kind](task).catch((error) => {
  if (error instanceof Refused) return `I stopped. ${error.message}`;
  throw error;
});
console.log(report);
