'use client';

import { RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { useControl, useDocument } from '@/components/api/queries';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Button } from '@/components/ui/button';
import { CHOICE } from '@/components/ui/card';
import { Confirm } from '@/components/ui/dialog';
import { Page } from '@/components/ui/page';
import { QueryView } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import type { SampleBookingListing } from '@/lib/runtime/page-types';
import { BookingDesk } from './booking-desk';
import { OrderDesk } from './order-desk';

function Samples({ bookings }: { bookings: SampleBookingListing[] }): ReactNode {
  const { isOwner } = useSandbox();
  const address = useAddress();
  const chosen = bookings.find(({ pnr }) => pnr === address.get('pnr')?.toUpperCase()) ?? bookings[0];
  return (
    <>
      <ul aria-label="Sample bookings" className="grid grid-cols-2 gap-2 sm:grid-cols-3 xl:grid-cols-6">
        {bookings.map((booking) => (
          <li key={booking.pnr}>
            <button
              type="button"
              aria-pressed={isOwner && booking === chosen}
              disabled={!isOwner}
              onClick={() => address.go({ pnr: booking.pnr })}
              className={`${CHOICE} w-full px-3 py-2`}
            >
              <span className="flex items-baseline justify-between gap-2 font-medium">
                {booking.last_name} <code>{booking.pnr}</code>
              </span>
              <span className="text-muted text-xs">
                {booking.flight} · {booking.origin}–{booking.destination}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {!isOwner && <OwnerPrompt to="open a booking and approve changes to it" />}
      {isOwner && chosen && <BookingDesk key={chosen.pnr} named={{ pnr: chosen.pnr, last_name: chosen.last_name }} />}
    </>
  );
}

export function CheckInPage(): ReactNode {
  const { isOwner } = useSandbox();
  const control = useControl();
  const samples = useDocument('/api/sample-bookings');
  const orderId = useAddress().get('order');
  const [resets, setResets] = useState(0);
  const reset = (
    <Confirm
      trigger={<Button icon={RotateCcw}>Reset samples</Button>}
      question="Reset this sandbox's sample data?"
      consequence="Seats and check-ins go back to how they began, bought flights and hotel stays are removed, and search allowances are restored. The ledger is kept."
      verb="Reset"
      action={() => control('POST /reset').then(() => setResets(resets + 1))}
    />
  );
  return (
    <Page
      title="Check-in"
      lead="This page acts as your agent. It may read a booking freely, but a change of seat or a check-in waits for your approval. A flight that was bought here opens from Orders."
      actions={isOwner && !orderId && reset}
    >
      {orderId && isOwner ? (
        <OrderDesk id={orderId} />
      ) : (
        <QueryView query={samples} what="the sample bookings">
          {({ bookings }) => <Samples key={resets} bookings={bookings} />}
        </QueryView>
      )}
    </Page>
  );
}
