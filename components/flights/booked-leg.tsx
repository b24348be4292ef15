import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { formatDate } from '@/components/ui/format';
import { describeRules } from './fare-choices';
import { CABIN_TITLES, type FlightLeg } from './operations';
import { Journey } from './option-list';

/** One flight of a quote or an order, with its fare's rules. */
export function BookedLeg({ leg, currency }: { leg: FlightLeg; currency: string }): ReactNode {
  return (
    <div className="min-w-0 space-y-0.5">
      <p className="font-medium">
        {leg.origin} to {leg.destination}, {formatDate(leg.departs_at)}{' '}
        {leg.status !== 'scheduled' && (
          <Badge tone="bad">{leg.status === 'cancelled' ? 'Cancelled' : 'Moved'} by the airline</Badge>
        )}
      </p>
      <Journey itinerary={leg.itinerary} />
      <p className="text-muted text-xs">
        {[`${CABIN_TITLES[leg.cabin]}, ${leg.fare}`, ...describeRules(leg, currency)].join(' · ')}
      </p>
    </div>
  );
}
