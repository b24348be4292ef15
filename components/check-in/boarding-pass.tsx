import { useQuery } from '@tanstack/react-query';
import { Plane } from 'lucide-react';
import Image from 'next/image';
import type { ReactNode } from 'react';
import { PANEL } from '@/components/ui/card';
import { formatDate } from '@/components/ui/format';
import { QueryView } from '@/components/ui/states';
import type { FlightDetails } from '@/lib/runtime/page-types';

interface Props {
  details: FlightDetails;
  code: string;
  /** Tells it apart, for a screen reader, from earlier ones on the page. */
  number?: number;
}

export function BoardingPass({ details, code, number = 1 }: Props): ReactNode {
  const barcode = useQuery({
    queryKey: ['barcode', code],
    queryFn: async () => (await import('./barcode')).barcodeImage(code),
  });
  const fields = {
    Passenger: details.passenger,
    Flight: details.flight,
    Date: formatDate(details.departure_local),
    Boarding: details.boarding_local.slice(11, 16),
    Gate: details.gate,
    Seat: details.seat,
  };
  return (
    <section
      aria-label={number > 1 ? `Boarding pass ${number}` : 'Boarding pass'}
      className={`${PANEL} overflow-hidden`}
    >
      <div className="flex flex-wrap items-center justify-between gap-x-4 bg-accent px-4 py-2.5 font-semibold text-on-accent">
        <h2>Boarding pass</h2>
        <p className="text-xs uppercase tracking-wider">Specimen · not valid for travel</p>
      </div>
      <div className="space-y-3 p-4">
        <p className="flex items-center gap-3 font-semibold text-3xl tracking-tight">
          {details.origin}
          <span className="flex-1 border-t" />
          <Plane className="size-5 rotate-45 text-muted" />
          <span className="sr-only">to</span>
          <span className="flex-1 border-t" />
          {details.destination}
        </p>
        <dl className="grid grid-cols-3 gap-x-4 gap-y-2">
          {Object.entries(fields).map(([name, value]) => (
            <div key={name}>
              <dt className="text-muted text-xs">{name}</dt>
              <dd className="font-semibold sm:text-base">{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      <div className="space-y-2 border-edge border-t border-dashed p-4">
        <QueryView query={barcode} what="the barcode">
          {(src) => (
            <Image
              src={src}
              alt="PDF417 barcode of the text below"
              width={320}
              height={96}
              className="mx-auto h-24 w-auto max-w-full rounded"
            />
          )}
        </QueryView>
        <p className="wrap-anywhere whitespace-pre-wrap text-center font-mono text-[0.6875rem] text-muted">{code}</p>
      </div>
    </section>
  );
}
