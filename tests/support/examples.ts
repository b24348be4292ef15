import { addDays } from '@/lib/base/clock';
import { newDesk } from './checkin';
import { decide } from './consent';
import { buyFlight, readyToBuy } from './flights';
import { newGuest, ROSTE } from './hotels';
import { succeeded } from './sandbox';
import { COFFEE, newShopper } from './shop';
import { newTraveller } from './trips';

async function exampleOf(sandbox, agent, name) {
  const { agents } = await sandbox.get('/api/agents');
  return agents.find(({ id }) => id === agent).operations.find((operation) => operation.name === name).example;
}

export const fillPlaceholders = (text, values) => text.replace(/<(\w+)>/g, (_match, name) => values[name]);

export const filledExample = (example, values) => JSON.parse(fillPlaceholders(JSON.stringify(example), values));

const withQuote = ({ token, quote }) => ({ token, quote_id: quote.id });

const consentTo = (action) => async (sandbox) => {
  const { token, approved } = await newDesk(sandbox);
  const { pnr, last_name, seat_number } = await exampleOf(sandbox, 'checkin', action);
  const consent = await approved({ action, pnr, last_name, seat_number });
  return { token, consent_id: consent.consent_id, consent_token: consent.token };
};

const dealAfter =
  (...steps) =>
  async (sandbox) => {
    const run = async (name, values) =>
      succeeded(await sandbox.call('deals', name, filledExample(await exampleOf(sandbox, 'deals', name), values)));
    const { dealId, acceptanceSpec } = await run('create_deal', {});
    const values = { dealId, acceptanceSpecHash: acceptanceSpec.acceptanceSpecHash };
    for (const name of steps) await run(name, values);
    return values;
  };

async function roomQuoted(sandbox) {
  const guest = await newGuest(sandbox);
  const { quoteId } = await guest.rate(await exampleOf(sandbox, ROSTE, 'get-rates'));
  return { guest, token: guest.token, quoteId };
}

const roomBooked =
  (action = undefined) =>
  async (sandbox) => {
    const { guest, token, quoteId } = await roomQuoted(sandbox);
    const { booking } = succeeded(await guest.book({ quoteId }));
    if (!action) return { token, bookingId: booking.id };
    const { checkIn, checkOut } = booking.dates;
    const dates = action === 'modify' ? { checkIn, checkOut: addDays(checkOut, 1) } : undefined;
    const consent = await guest.approved(booking, { action, dates });
    return { token, bookingId: booking.id, consentId: consent.consentId, consentToken: consent.token };
  };

const flightBought =
  (action = undefined, change = {}) =>
  async (sandbox) => {
    const agent = await newTraveller(sandbox);
    const [flight] = await agent.list();
    const order = await agent.buy([flight]);
    const { consent_id, token: consent_token } = action ? (await agent.approved(action, order, change)).asked : {};
    return { token: agent.mandate.token, id: flight.id, order_id: order.id, consent_id, consent_token };
  };

async function cartQuoted(sandbox) {
  const shopper = await newShopper(sandbox);
  return { shopper, token: shopper.token, quote_id: succeeded(await shopper.quote({ [COFFEE]: 1 })).quote_id };
}

const goodsBought =
  (action = undefined) =>
  async (sandbox) => {
    const { shopper, token, quote_id } = await cartQuoted(sandbox);
    const { order } = succeeded(await shopper.place({ quote_id }));
    if (!action) return { token, order_id: order.id };
    if (action === 'return_shop_order') await sandbox.advance(5 * 86_400);
    const { consent_id, token: consent_token } = succeeded(await shopper.ask(action, order));
    await decide(sandbox, consent_id);
    return { token, order_id: order.id, consent_id, consent_token };
  };

async function mandateApproved(sandbox) {
  const { token, quote_id } = withQuote(await readyToBuy(sandbox));
  const { consent_id } = succeeded(await sandbox.call('wallet', 'request_mandate', { quote_id }, token));
  await decide(sandbox, consent_id);
  return { token, consent_id };
}

/** What an operation's example needs to exist first. Each returns the bearer, and a value for each `<placeholder>`. */
export const PREPARE = {
  'flights/create_checkout': async (sandbox) => withQuote(await readyToBuy(sandbox)),
  'flights/get_checkout': async (sandbox) => withQuote(await buyFlight(sandbox)),
  'flights/quote_flights': flightBought(),
  'flights/get_order': flightBought(),
  'flights/request_order_consent': flightBought(),
  'flights/get_order_consent_status': flightBought('cancel_order'),
  'flights/change_order': flightBought('change_order', { bags: 1 }),
  'flights/cancel_order': flightBought('cancel_order'),
  'shop/place_order': cartQuoted,
  'shop/get_shop_order': goodsBought(),
  'shop/request_shop_consent': goodsBought(),
  'shop/get_shop_consent_status': goodsBought('cancel_shop_order'),
  'shop/cancel_shop_order': goodsBought('cancel_shop_order'),
  'shop/return_shop_order': goodsBought('return_shop_order'),
  'wallet/request_mandate': async (sandbox) => withQuote(await readyToBuy(sandbox)),
  'wallet/get_spending_power': (sandbox) => sandbox.mandate(),
  'wallet/get_mandate': mandateApproved,
  'checkin/get_consent_status': consentTo('confirm_check_in'),
  'checkin/select_seat': consentTo('select_seat'),
  'checkin/confirm_check_in': consentTo('confirm_check_in'),
  'deals/get_deal': dealAfter(),
  'deals/acknowledge_deal': dealAfter(),
  'deals/submit_delivery': dealAfter('acknowledge_deal'),
  'deals/get_verification': dealAfter('acknowledge_deal', 'submit_delivery'),
  [`${ROSTE}/book`]: roomQuoted,
  [`${ROSTE}/get-booking`]: roomBooked(),
  [`${ROSTE}/request-consent`]: roomBooked(),
  [`${ROSTE}/get-consent-status`]: roomBooked('cancel'),
  [`${ROSTE}/modify`]: roomBooked('modify'),
  [`${ROSTE}/cancel`]: roomBooked('cancel'),
};
