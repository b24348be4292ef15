import { callerFacts, count, entryType, priceFacts, text } from './facts';

const stayFacts = {
  booking_id: text('The booking, which only the agent that made it can open.'),
  merchant_id: text('The venue.'),
  unit_id: text('The kind of room.'),
  check_in: text('The date of arrival.'),
  check_out: text('The date of departure.'),
  version: count('Rises by one with each change.'),
  ...priceFacts,
  ...callerFacts,
};
const changeFacts = {
  ...stayFacts,
  consent_id: text('The approval that was spent on it.'),
  refund_minor: count('What went back, in minor units.'),
};

export const stayTypes = {
  'booking.created': entryType('A room was booked and paid for.', stayFacts),
  'booking.modified': entryType('A booking was changed to these terms.', {
    ...changeFacts,
    difference_minor: count('The new price less the old.'),
  }),
  'booking.cancelled': entryType('A booking was cancelled and its room freed.', changeFacts),
};
