import { z } from 'zod';
import { consentOfToken } from '@/lib/authority/consent/token';
import { DAY_MS, HOUR_MS, isoDate } from '@/lib/base/clock';
import { Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';
import { codeField, nameField } from '@/lib/kernel/input/fields';
import { findFlightOrder } from '@/lib/travel/orders';
import { comparableName } from '@/lib/travel/passengers';
import type { Booking } from './booking';
import { boughtBooking, type Whom } from './bought';
import { SAMPLE_BOOKINGS } from './sample-bookings';

export const CHECKIN_AGENT = 'checkin';

export const bookingInput = z.object({
  pnr: codeField(
    'The six-character booking reference, such as ABC123.',
    /^[A-Z0-9]+$/,
    'a booking reference of letters and digits, such as "ABC123"',
    20,
  ),
  last_name: nameField("The passenger's last name, such as Smith.", 100),
  first_name: nameField('Which passenger, when several have that last name.', 100).optional(),
  flight: codeField(
    'Which flight number, when the booking has several.',
    /^[A-Z0-9]+$/,
    'a flight number such as "BA245"',
    20,
  ).optional(),
});

export const EXAMPLE_BOOKING = { pnr: 'ABC123', last_name: 'Smith' };
export const BOOKING_FROM_PERSON = { pnr: 'person', last_name: 'person' };

export const BOOKING_REFUSALS = ['booking_not_found', 'check_in_not_open', 'check_in_closed'] as const;

/** How any call at this agent names a booking. */
export type Named = z.output<typeof bookingInput> & {
  action?: string;
  seat_number?: string | undefined;
  consent_token?: string;
};

/** A call that leaves open which passenger or flight it means is about those that its token is for. */
async function findBought(call: Call, read: Reader, named: Named): Promise<Booking | undefined> {
  const { sandbox } = call;
  const order = await findFlightOrder(read, sandbox.id, { reference: named.pnr });
  if (!order) return undefined;
  const consent = named.consent_token === undefined ? undefined : await consentOfToken(call, read, named.consent_token);
  const asked = consent && (JSON.parse(consent.parameters) as Partial<Named>);
  const isSame = asked?.pnr === named.pnr && comparableName(asked.last_name ?? '') === comparableName(named.last_name);
  const { first_name = isSame ? asked.first_name : undefined, flight = isSame ? asked.flight : undefined } = named;
  const whom: Whom = { last_name: named.last_name, first_name, flight };
  const prefersWaiting = named.action === 'confirm_check_in' && named.seat_number === undefined;
  return boughtBooking({ read, sandbox, now: call.now() }, order, whom, prefersWaiting);
}

/** A sample or a bought booking. A wrong name and an unknown reference get the same refusal, so neither can be probed for. */
export async function findBooking(call: Call, read: Reader, named: Named): Promise<Booking> {
  const { pnr, last_name } = named;
  const sample = SAMPLE_BOOKINGS.find(
    (booking) => booking.pnr === pnr && comparableName(booking.lastName) === comparableName(last_name),
  );
  if (!sample) {
    const bought = await findBought(call, read, named);
    if (bought) return bought;
    throw new Refusal('booking_not_found', 'No booking has this pnr and last_name.');
  }
  const changed = await read.checkIn.findUnique({ where: { sandboxId_pnr: { sandboxId: call.sandbox.id, pnr } } });
  const departure = new Date(`${isoDate(new Date(call.now().getTime() + DAY_MS))}T${sample.departs}:00Z`);
  return {
    ...sample,
    key: pnr,
    ...(changed && { seat: changed.seat, checkedIn: changed.checkedIn }),
    passenger: `${sample.firstName} ${sample.lastName}`,
    departure,
    boarding: new Date(departure.getTime() - HOUR_MS),
    firstSeat: sample.seat,
  };
}
