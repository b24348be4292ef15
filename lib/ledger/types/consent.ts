import { callerFacts, entryType, flag, text } from './facts';

const consentId = text("The request's id, which is not its token.");
const action = text('What the agent wants to do.');
const decisionFacts = { consent_id: consentId, action, decided_via: text('browser or api.') };
const bookingFacts = {
  consent_id: consentId,
  booking: text('A keyed hash of the booking reference.'),
  flight: text('The flight number.'),
  ...callerFacts,
};

export const consentTypes = {
  'consent.requested': entryType(
    "An agent asked for the owner's approval. Until that is given, its token does nothing.",
    {
      consent_id: consentId,
      agent: text('The agent that would carry it out.'),
      action,
      parameters_hash: text('A keyed hash of the exact parameters.'),
      expires_at: text('When the request ends, if nobody decides.'),
      ...callerFacts,
    },
  ),
  'consent.approved': entryType('The owner said yes.', {
    ...decisionFacts,
    expires_at: text('When the approval ends, if it is not used.'),
  }),
  'consent.denied': entryType('The owner said no.', decisionFacts),
  'consent.withdrawn': entryType('A request, or an approval that was not yet spent, was taken back.', {
    consent_id: consentId,
    action,
  }),
  'seat.selected': entryType('An approval was spent on a change of seat.', {
    ...bookingFacts,
    seat_number: text('The new seat.'),
    previous_seat: text('The seat before.'),
  }),
  'checkin.completed': entryType('An approval was spent on checking in.', {
    ...bookingFacts,
    already_checked_in: flag('True when the booking was checked in before, so that nothing changed.'),
  }),
};
