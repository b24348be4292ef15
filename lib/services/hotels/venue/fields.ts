import { idField } from '@/lib/kernel/input/fields';
import { datesField, partyField } from '@/lib/services/hotels/stays/request';

export const bookingIdField = idField('The booking.id from book.');
export const consentTokenField = idField(
  'The token from request-consent. It works only once your person has approved.',
);

export const changeFields = {
  dates: datesField.optional(),
  unitId: idField('The kind of room to move to, from check-availability.').optional(),
  party: partyField.optional(),
};
