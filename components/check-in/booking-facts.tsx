import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Facts } from '@/components/ui/facts';
import { formatLocal } from '@/components/ui/format';
import type { FlightDetails } from '@/lib/runtime/page-types';

export function BookingFacts({ details }: { details: FlightDetails }): ReactNode {
  const checkedIn = details.status === 'CHECKED_IN';
  return (
    <Facts
      facts={[
        ['Passenger', details.passenger],
        ['Flight', `${details.flight}, ${details.origin} to ${details.destination}`],
        ['Departs', `${formatLocal(details.departure_local)}, gate ${details.gate}`],
        ['Seat', details.seat],
        [
          'Status',
          <Badge key="status" tone={checkedIn ? 'good' : 'neutral'}>
            {checkedIn ? 'Checked in' : 'Not checked in'}
          </Badge>,
        ],
      ]}
    />
  );
}
