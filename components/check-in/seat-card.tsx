import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { ErrandView, useErrand } from '@/components/errands/errand';
import type { NamedBooking } from '@/components/errands/scripts';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { plural } from '@/components/ui/format';
import { describeSeat, SeatMap } from './seat-map';

export function SeatCard({ named }: { named: NamedBooking }): ReactNode {
  const reading = useReading('checkin', 'get_available_seats', named, { live: true });
  const errand = useErrand(`seat ${JSON.stringify(named)}`);
  const [picked, setPicked] = useState<string>();
  const map = reading.data?.output;
  const wanted = map?.seats.find(({ seat_number }) => seat_number === picked && picked !== map.current_seat);

  return (
    <Card title="Seats" description={map && `${map.aircraft.type}, with ${plural(map.seats.length, 'seat')} free.`}>
      <ReadingView reading={reading} what="the seats">
        {(seats) => (
          <div>
            <SeatMap map={seats} value={wanted?.seat_number ?? seats.current_seat} onChange={setPicked} />
            {/* It follows the screen only once there is something to press, since it covers seats. */}
            <div
              className={clsx('flex items-center justify-between gap-4 bg-surface py-2', wanted && 'sticky bottom-0')}
            >
              <p className="text-muted first-letter:uppercase">
                {wanted ? describeSeat(wanted) : 'Choose a free seat, by pointer or arrow keys.'}
              </p>
              <Button
                variant="primary"
                disabled={!wanted}
                busy={errand.busy}
                onClick={() => wanted && errand.run('selectSeat', { ...named, seat_number: wanted.seat_number })}
              >
                {wanted ? `Move to ${wanted.seat_number}` : 'Move'}
              </Button>
            </div>
          </div>
        )}
      </ReadingView>
      <ErrandView errand={errand} />
    </Card>
  );
}
