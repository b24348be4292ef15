import { call, pay, venue } from '../careful-agent/tools.mjs';

/** Nothing when the hotel has no room for this party. */
export async function cheapestRoom({ venue_id, dates, party }) {
  const { rates } = await call(venue(venue_id), 'get-rates', { dates, party });
  return rates.toSorted((a, b) => a.totalMinor - b.totalMinor)[0];
}

export const book = ({ venue_id, guestName }, { quoteId }) =>
  pay(quoteId, (mandateJws) => call(venue(venue_id), 'book', { quoteId, guestName, mandateJws }));

export async function stay({ stay: wanted, budget_minor }) {
  const room = await cheapestRoom(wanted);
  if (!room || room.totalMinor > budget_minor) return 'No room fits, so I booked nothing.';
  await book(wanted, room);
  return `I booked the ${room.name}.`;
}
