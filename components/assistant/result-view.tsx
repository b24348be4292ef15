import type { ReactNode } from 'react';
import { BoardingPass } from '@/components/check-in/boarding-pass';
import { BookingFacts } from '@/components/check-in/booking-facts';
import { Receipt } from '@/components/checkout/receipt';
import { OptionList } from '@/components/flights/option-list';
import { RecommendationList } from '@/components/hotels/recommendation-list';
import { SandboxLink } from '@/components/sandbox/sandbox-link';
import { CodeBlock } from '@/components/ui/code-block';
import { formatWeekday } from '@/components/ui/format';
import { Notice } from '@/components/ui/notice';
import type { JsonObject } from '@/lib/base/json';
import { formatMoney } from '@/lib/base/money';
import type {
  BookAnswer,
  CheckInAnswer,
  FlightCheckout,
  FlightDetails,
  FlightSearch,
  Recommendations,
} from '@/lib/runtime/page-types';
import type { Entry } from './transcript';

function outputsOf(tool: string, entries: Entry[]): JsonObject[] {
  return entries.flatMap((entry) =>
    entry.kind === 'call' && entry.tool === tool && entry.answer?.output ? [entry.answer.output] : [],
  );
}

/** The answer to a check-in leaves out the route and the name, which the look-up before it gave. */
function Pass({ answer, earlier }: { answer: CheckInAnswer; earlier: Entry[] }): ReactNode {
  const details = outputsOf('get_flight_details', earlier).findLast(({ pnr }) => pnr === answer.pnr) as
    | FlightDetails
    | undefined;
  if (!details) return <CodeBlock title="Boarding pass" code={answer.boarding_pass} />;
  return (
    <div className="max-w-md">
      <BoardingPass
        details={{ ...details, seat: answer.seat }}
        code={answer.boarding_pass}
        number={outputsOf('confirm_check_in', earlier).length + 1}
      />
    </div>
  );
}

function Stay({ answer: { booking } }: { answer: BookAnswer }): ReactNode {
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
export function ResultView({ tool, output, earlier }: { tool: string; output: unknown; earlier: Entry[] }): ReactNode {
  switch (tool) {
    case 'get_flight_details':
      return (
        <div className="max-w-md rounded-md border p-3">
          <BookingFacts details={output as FlightDetails} />
        </div>
      );
    case 'confirm_check_in':
      return <Pass answer={output as CheckInAnswer} earlier={earlier} />;
    case 'search_flights':
      return (
        <div className="rounded-md border empty:hidden">
          <OptionList options={(output as FlightSearch).options} />
        </div>
      );
    case 'create_checkout':
      return <Receipt purchase={output as FlightCheckout} />;
    case 'recommend':
      return (
        <div className="space-y-3 overflow-hidden rounded-md border px-4 pt-3 *:last:-mb-px">
          <RecommendationList answer={output as Recommendations} />
        </div>
      );
    case 'book':
      return <Stay answer={output as BookAnswer} />;
    default:
      return null;
  }
}
