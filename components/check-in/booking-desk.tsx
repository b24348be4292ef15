import { Ticket } from 'lucide-react';
import { type ReactNode, useState } from 'react';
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
import { type IssuedPass, SeatCard } from './seat-card';

export function BookingDesk({ named }: { named: NamedBooking }): ReactNode {
  const reading = useReading('checkin', 'get_flight_details', named, { live: true });
  const errand = useErrand();
  const [pass, setPass] = useState<IssuedPass>();

  const askToCheckIn = (): void =>
    errand.run(async (steps) => {
      const { seat, boarding_pass, already_checked_in } = await checkIn(steps, named);
      setPass({ seat, code: boarding_pass });
      return already_checked_in ? 'Already checked in. Here is the pass again.' : 'Checked in';
    });

  return (
    <>
      <ReadingView reading={reading} what="the booking">
        {(details, exchange) => {
          const checkedIn = details.status === 'CHECKED_IN';
          // An agent elsewhere may have moved the passenger since.
          const code = checkedIn && pass?.seat === details.seat ? pass.code : undefined;
          return (
            <div className="grid items-start gap-5 xl:grid-cols-2">
              <Card
                title="Booking"
                actions={
                  !code && (
                    <Button variant="primary" busy={errand.busy} onClick={askToCheckIn}>
                      {checkedIn ? 'Get the boarding pass' : 'Check in'}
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
      <SeatCard named={named} onPass={setPass} />
    </>
  );
}
