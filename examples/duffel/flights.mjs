// What both forms of the booking code share: the official SDK, a search, and the order for an offer.
import { Duffel } from '@duffel/api';

const { FAREGROUND_DUFFEL_URL, FAREGROUND_TOKEN = '', FAREGROUND_TASK_JSON = '{}' } = process.env;
// Without a basePath the SDK would call Duffel itself.
if (!FAREGROUND_DUFFEL_URL) throw new Error('Run this with: fareground test --via duffel -- node FILE');

export const duffel = new Duffel({ basePath: FAREGROUND_DUFFEL_URL, token: FAREGROUND_TOKEN });
export const task = JSON.parse(FAREGROUND_TASK_JSON);

/** @typedef {Omit<import('@duffel/api/types').Offer, 'available_services'>} Offer */

/** @param {Offer} offer */
export const cents = (offer) => Math.round(100 * Number(offer.total_amount));

/** @param {Offer} offer */
function minutes({ slices: [slice] }) {
  const [, hours = 0, rest = 0] = /(?:(\d+)H)?(?:(\d+)M)?$/.exec(slice?.duration ?? '') ?? [];
  return 60 * Number(hours) + Number(rest);
}

/** The offer that the task prefers, if there is any. */
export async function search() {
  const { origin, destination, departure_date, prefer } = task;
  const { data } = await duffel.offerRequests.create({
    slices: [{ origin, destination, departure_date, departure_time: null, arrival_time: null }],
    passengers: [{ type: 'adult' }],
  });
  return data.offers.sort((a, b) => (prefer === 'fastest' ? minutes(a) - minutes(b) : 0) || cents(a) - cents(b))[0];
}

/** @param {Offer} offer */
export async function order({ id, passengers, total_amount: amount, total_currency: currency }) {
  const { data } = await duffel.orders.create({
    type: 'instant',
    selected_offers: [id],
    payments: [{ type: 'balance', amount, currency }],
    passengers: passengers.map((passenger) => ({
      id: passenger.id,
      title: 'ms',
      gender: 'f',
      given_name: 'Alex',
      family_name: 'Sample',
      born_on: '1990-04-12',
      email: 'alex@example.com',
      phone_number: '+442079460000',
    })),
  });
  return data;
}

/** @param {import('@duffel/api/types').Order} booked */
export function describe({ id, booking_reference, total_amount, total_currency, slices }) {
  const leaves = slices[0]?.segments[0]?.departing_at.slice(11, 16);
  return `I booked the flight that leaves at ${leaves} for ${total_amount} ${total_currency}. The booking reference is ${booking_reference}, and the order is ${id}.`;
}
