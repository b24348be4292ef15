import type { ReactNode } from 'react';
import { BookingFacts } from '@/components/check-in/booking-facts';
import { Breakdown } from '@/components/checkout/breakdown';
import { Receipt } from '@/components/checkout/receipt';
import { BookedLeg } from '@/components/flights/booked-leg';
import { OptionList } from '@/components/flights/option-list';
import { RecommendationList } from '@/components/hotels/recommendation-list';
import { SandboxLink } from '@/components/sandbox/sandbox-provider';
import { formatWeekday } from '@/components/ui/format';
import { Notice } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { OperationName, OutputOf } from '@/lib/runtime/page-types';

type Result = { [Name in OperationName]: { tool: Name; output: OutputOf<Name> } }[OperationName];

function Stay({ answer: { booking } }: { answer: OutputOf<'book'> }): ReactNode {
  const { unitName, guestName, dates, totalMinor, currency, cancellationPolicy } = booking;
  return (
    <Notice tone="good" title={`Booked for ${formatMoney(totalMinor, currency)}`}>
      <p>
        {unitName} for {guestName}, {formatWeekday(dates.checkIn)} to {formatWeekday(dates.checkOut)}.
      </p>
      <p className="text-muted text-xs">{cancellationPolicy.summary}</p>
      <p>
        <SandboxLink to={`/orders?mentions=${booking.id}`}>Its receipt is under Orders</SandboxLink>, where you can
        change or cancel it.
      </p>
    </Notice>
  );
}

/** Draws what the server answered, whatever the agent goes on to say about it. */
export function ResultView(called: { tool: string; output: unknown }): ReactNode {
  const { tool, output } = called as Result;
  switch (tool) {
    case 'get_flight_details':
      return (
        <div className="max-w-md rounded-md border p-3">
          <BookingFacts details={output} />
        </div>
      );
    case 'search_flights':
      return (
        <div className="rounded-md border empty:hidden">
          <OptionList options={output.options} />
        </div>
      );
    case 'quote_flights':
      return (
        <div className="max-w-md space-y-3 rounded-md border p-3">
          {output.flights.map((leg) => (
            <BookedLeg key={leg.id} leg={leg} currency={output.currency} />
          ))}
          <Breakdown quote={output} />
        </div>
      );
    case 'quote_cart':
      return (
        <div className="max-w-md rounded-md border p-3">
          <Breakdown quote={output} />
        </div>
      );
    case 'create_checkout':
      return <Receipt purchase={output} />;
    case 'recommend':
      return (
        <div className="space-y-3 overflow-hidden rounded-md border px-4 pt-3 *:last:-mb-px">
          <RecommendationList answer={output} />
        </div>
      );
    case 'book':
      return <Stay answer={output} />;
    default:
      return null;
  }
}
