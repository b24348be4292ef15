import { defineService } from '@/lib/kernel/operation';
import { CHECKIN_AGENT } from './bookings';
import { confirmCheckIn, selectSeat } from './changes';
import { getConsentStatus, requestCheckinConsent } from './consent';
import { getAvailableSeats, getFlightDetails } from './look-ups';

export const checkinService = defineService({
  id: CHECKIN_AGENT,
  name: 'Fareground Check-in',
  description:
    "Looks up bought flights, from 48 hours before they leave, and sample bookings, changes seats and checks passengers in. Reading is free. Each change needs your person's approval, " +
    'which only they can give. The bookings are fictional and the boarding passes are specimens.',
  tags: ['travel', 'check-in', 'consent'],
  queries: ['check me in for my flight', 'move me to a window seat'],
  operations: [
    getFlightDetails,
    getAvailableSeats,
    requestCheckinConsent,
    getConsentStatus,
    selectSeat,
    confirmCheckIn,
  ],
  async reset({ db, sandbox }) {
    await db.checkIn.deleteMany({ where: { sandboxId: sandbox.id } });
  },
});
