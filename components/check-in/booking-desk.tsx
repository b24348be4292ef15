import { Ticket } from 'lucide-react';
import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { ErrandView } from '@/components/consent/errand-view';
import { useErrand } from '@/components/consent/use-errand';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Empty } from '@/components/ui/states';
import { BoardingPass } from './boarding-pass';
import { BookingFacts } from './booking-facts';
import { checkIn, type NamedBooking } from './errands';
import { SeatCard } from './seat-card';

export function BookingDesk({ named }: { named: NamedBooking }): ReactNode {
  const reading = useReading('checkin', 'get_flight_details', named, { live: true });
  const errand = useErrand();

  const askToCheckIn = (): void =>
    errand.run(async (steps) => {
      return (await checkIn(steps, named)).already_checked_in ? 'Already checked in' : 'Checked in';
    });

  return (
    <>
      <ReadingView reading={reading} what="the booking">
        {(details, exchange) => {
          const code = details.boarding_pass;
          return (
            <div className="grid items-start gap-5 xl:grid-cols-2">
              <Card
                title="Booking"
                actions={
                  !code && (
                    <Button variant="primary" busy={errand.busy} onClick={askToCheckIn}>
                      Check in
                    </Button>
                  )
                }
              >
                <BookingFacts details={details} />
                {errand.exchanges.length === 0 && <ExchangeView exchange={exchange} />}
                <ErrandView errand={errand} />
              </Card>
              {code ? (
                <BoardingPass details={details} code={code} />
              ) : (
                <div className="grid items-center self-stretch rounded-lg border border-edge border-dashed max-xl:hidden">
                  <Empty icon={Ticket} title="No boarding pass yet">
                    It appears here once you approve the check-in.
                  </Empty>
                </div>
              )}
            </div>
          );
        }}
      </ReadingView>
      <SeatCard named={named} />
    </>
  );
}
