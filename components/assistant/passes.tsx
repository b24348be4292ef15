import type { ReactNode } from 'react';
import { useReading } from '@/components/api/use-reading';
import { BoardingPass } from '@/components/check-in/boarding-pass';
import type { NamedBooking } from '@/components/errands/scripts';
import type { Entry } from './transcript';

export interface PassPlace {
  named: NamedBooking;
  number: number;
}

/** Where each booking's pass is drawn: under the last call whose answer held one. */
export function passPlaces(entries: Entry[]): Map<Entry, PassPlace> {
  const latest = new Map<string, [Entry, NamedBooking]>();
  for (const entry of entries) {
    if (entry.kind !== 'call' || !entry.answer?.output?.boarding_pass) continue;
    const pnr = String(entry.input.pnr).replace(/\s/g, '').toUpperCase();
    const { first_name, flight, last_name } = entry.input as NamedBooking;
    latest.set([pnr, first_name, flight].join(), [entry, { pnr, last_name: String(last_name), first_name, flight }]);
  }
  return new Map([...latest.values()].map(([entry, named], at) => [entry, { named, number: at + 1 }]));
}

/** Read from the booking as it now stands, so that it follows a change of seat, whoever makes it. */
export function LivePass({ named, number }: PassPlace): ReactNode {
  const details = useReading('checkin', 'get_flight_details', named, { live: true }).data?.output;
  return (
    details?.boarding_pass && (
      <div className="max-w-md">
        <BoardingPass details={details} code={details.boarding_pass} number={number} />
      </div>
    )
  );
}
