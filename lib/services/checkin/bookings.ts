import { z } from 'zod';
import { DAY_MS, HOUR_MS, isoDate } from '@/lib/base/clock';
import { Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import { type Call, factsOfCaller } from '@/lib/kernel/call';
import { codeField, idField, nameField } from '@/lib/kernel/input/fields';
import type { Unit } from '@/lib/ledger/append';
import { SAMPLE_BOOKINGS, type SampleBooking } from './sample-bookings';

export const CHECKIN_AGENT = 'checkin';

export interface Booking extends SampleBooking {
  passenger: string;
  departure: Date;
  boarding: Date;
  /** The seat in the fixture, which no other passenger has. */
  firstSeat: string;
}

export const bookingInput = z.object({
  pnr: codeField(
    'The six-character booking reference, such as ABC123.',
    /^[A-Z0-9]+$/,
    'a booking reference of letters and digits, such as "ABC123"',
    20,
  ),
  last_name: nameField("The passenger's last name, such as Smith.", 100),
});

export const EXAMPLE_BOOKING = { pnr: 'ABC123', last_name: 'Smith' };
export const BOOKING_FROM_PERSON = { pnr: 'person', last_name: 'person' };

export const consentTokenField = idField(
  'The token from request_consent. It works only once your person has approved.',
);

const comparable = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

/** A wrong name and an unknown reference get the same refusal, so neither can be probed for. */
export async function findBooking(
  call: Call,
  read: Reader,
  { pnr, last_name }: z.output<typeof bookingInput>,
): Promise<Booking> {
  const sample = SAMPLE_BOOKINGS.find(
    (booking) => booking.pnr === pnr && comparable(booking.lastName) === comparable(last_name),
  );
  if (!sample) throw new Refusal('booking_not_found', 'No booking has this pnr and last_name.');

  const changed = await read.checkIn.findUnique({ where: { sandboxId_pnr: { sandboxId: call.sandbox.id, pnr } } });
  const departure = new Date(`${isoDate(new Date(call.now().getTime() + DAY_MS))}T${sample.departs}:00Z`);
  return {
    ...sample,
    ...(changed && { seat: changed.seat, checkedIn: changed.checkedIn }),
    passenger: `${sample.firstName} ${sample.lastName}`,
    departure,
    boarding: new Date(departure.getTime() - HOUR_MS),
    firstSeat: sample.seat,
  };
}

export async function saveBooking(unit: Unit, { pnr, seat, checkedIn }: Booking): Promise<void> {
  const key = { sandboxId: unit.sandbox.id, pnr };
  await unit.db.checkIn.upsert({
    where: { sandboxId_pnr: key },
    create: { ...key, seat, checkedIn },
    update: { seat, checkedIn },
  });
}

export function bookingFacts(
  call: Call,
  booking: Booking,
  consentId: string,
): { consent_id: string; booking: string; flight: string; actor: string | null } {
  const key = call.vault.keyedHash('booking', `${call.sandbox.id} ${booking.pnr}`);
  return { consent_id: consentId, booking: key, flight: booking.flight, ...factsOfCaller(call.caller) };
}
