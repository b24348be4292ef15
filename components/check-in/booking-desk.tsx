import { Ticket } from 'lucide-react';
import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { ErrandView, useErrand } from '@/components/errands/errand';
import type { NamedBooking } from '@/components/errands/scripts';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Empty } from '@/components/ui/states';
import { BoardingPass } from './boarding-pass';
import { BookingFacts } from './booking-facts';
import { SeatCard } from './seat-card';

export function BookingDesk({ named }: { named: NamedBooking }): ReactNode {
  const reading = useReading('checkin', 'get_flight_details', named, { live: true });
  const errand = useErrand(`check-in ${JSON.stringify(named)}`);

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
                    <Button variant="primary" busy={errand.busy} onClick={() => errand.run('checkIn', named)}>
                      Check in
                    </Button>
                  )
                }
              >
                <BookingFacts details={details} />
                {!errand.exchanges && <ExchangeView exchange={exchange} />}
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
