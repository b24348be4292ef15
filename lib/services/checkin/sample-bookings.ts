import { AIRCRAFT, type Aircraft } from './aircraft';

/** A fictional passenger on a flight that always departs tomorrow. */
export interface SampleBooking {
  pnr: string;
  firstName: string;
  lastName: string;
  flight: string;
  origin: string;
  destination: string;
  /** The time zone at its origin. */
  zone: string;
  /** UTC. */
  departs: string;
  gate: string;
  seat: string;
  checkedIn: boolean;
  aircraft: Aircraft;
}

const { wideBody, domestic, shortHaul } = AIRCRAFT;

const ROWS = [
  ['ABC123', 'Alex', 'Smith', 'BA245', 'LHR', 'JFK', '09:00', 'B42', '14A', false, wideBody],
  ['XYZ789', 'Priya', 'Patel', 'AA100', 'SFO', 'LAX', '11:30', 'C7', '7C', true, domestic],
  ['DEF456', 'Mateo', 'Garcia', 'UA500', 'EWR', 'DEN', '14:15', 'A12', '22E', false, domestic],
  ['GHI012', 'Wei', 'Chen', 'DL770', 'ATL', 'SEA', '16:45', 'D5', '19F', false, domestic],
  ['JKL345', 'Sam', 'Johnson', 'LH441', 'MUC', 'FRA', '18:30', '22', '8D', false, shortHaul],
  ['MNO678', 'Lucia', 'Rodriguez', 'IB6253', 'MAD', 'BCN', '20:00', '15', '24B', false, shortHaul],
] as const;

const ZONES = {
  LHR: 'Europe/London',
  SFO: 'America/Los_Angeles',
  EWR: 'America/New_York',
  ATL: 'America/New_York',
  MUC: 'Europe/Berlin',
  MAD: 'Europe/Madrid',
};

export const SAMPLE_BOOKINGS: SampleBooking[] = ROWS.map(
  ([pnr, firstName, lastName, flight, origin, destination, departs, gate, seat, checkedIn, aircraft]) => ({
    pnr,
    firstName,
    lastName,
    flight,
    origin,
    destination,
    zone: ZONES[origin],
    departs,
    gate,
    seat,
    checkedIn,
    aircraft,
  }),
);

export const BOOKING_STATUSES = ['NOT_CHECKED_IN', 'CHECKED_IN'] as const;

export const statusOf = ({ checkedIn }: Pick<SampleBooking, 'checkedIn'>): (typeof BOOKING_STATUSES)[number] =>
  checkedIn ? 'CHECKED_IN' : 'NOT_CHECKED_IN';

export const listSampleBookings = () =>
  SAMPLE_BOOKINGS.map((booking) => {
    const { pnr, lastName, flight, origin, destination, departs, gate, seat } = booking;
    return { pnr, last_name: lastName, flight, origin, destination, departs, gate, seat, status: statusOf(booking) };
  });

export type SampleBookingListing = ReturnType<typeof listSampleBookings>[number];
