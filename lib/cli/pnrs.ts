import { listSampleBookings } from '@/lib/services/checkin/sample-bookings';
import { formatTable } from './terminal-text';

export function pnrs(options: { json?: boolean }): void {
  const bookings = listSampleBookings();
  const rows = bookings.map(({ pnr, last_name, flight, origin, destination, departs, gate, seat, status }) => [
    pnr,
    last_name,
    flight,
    `${origin}-${destination}`,
    departs,
    gate,
    seat,
    status,
  ]);
  const table = formatTable([['PNR', 'Last name', 'Flight', 'Route', 'Departs', 'Gate', 'Seat', 'Status'], ...rows]);
  console.log(
    options.json
      ? JSON.stringify({ bookings })
      : `${table}\n\nSample data, as it is after a reset. Every flight departs tomorrow; times are UTC.`,
  );
}
