import { BedDouble } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { ErrandView } from '@/components/consent/errand-view';
import { type Steps, useErrand } from '@/components/consent/use-errand';
import { StatusBadge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SelectField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { formatInstant } from '@/components/ui/format';
import { Empty } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { BookingView } from '@/lib/runtime/page-types';
import { cancel, type Desk, modify, type StayChange } from './errands';
import { describeStay, draftOf, StayFields, stayOf } from './stay-fields';

interface Props {
  desk: Desk;
  units: { id: string; name: string }[];
  onAltered(): void;
}

function ChangeForm({
  booking,
  units,
  busy,
  onAsk,
}: Pick<Props, 'units'> & { booking: BookingView; busy: boolean; onAsk(change: StayChange): void }): ReactNode {
  const [draft, setDraft] = useState(draftOf(booking));
  const [unitId, setUnitId] = useState(booking.unitId);
  return (
    <Form
      aria-label="Change the stay"
      className="flex flex-wrap items-end gap-3 rounded-md border bg-canvas p-3"
      onSubmit={() => onAsk({ bookingId: booking.id, unitId, ...stayOf(draft) })}
    >
      <SelectField label="Room" className="grow basis-44" value={unitId} onChange={setUnitId}>
        {units.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      <StayFields draft={draft} onChange={setDraft} />
      <Button type="submit" variant="primary" busy={busy}>
        Ask to change
      </Button>
    </Form>
  );
}

function History({ booking: { history, currency } }: { booking: BookingView }): ReactNode {
  return (
    <ol aria-label="History" className="space-y-1 border-l-2 pl-3 text-xs">
      {history.map(({ at, event, description, paidMinor, refundedMinor }, index) => (
        <li key={index} className="flex flex-wrap gap-x-3">
          <span className="w-16 font-medium capitalize">{event}</span>
          <span className="text-muted tabular-nums">{formatInstant(at)}</span>
          <span className="flex-1 basis-56 text-muted">{description}</span>
          {paidMinor > 0 && <span className="tabular-nums">{formatMoney(paidMinor, currency)} paid</span>}
          {refundedMinor > 0 && (
            <span className="text-good tabular-nums">{formatMoney(refundedMinor, currency)} back</span>
          )}
        </li>
      ))}
    </ol>
  );
}

function Booking({ booking, desk, units, onAltered }: Props & { booking: BookingView }): ReactNode {
  const errand = useErrand();
  const [changing, setChanging] = useState(false);
  const alterable = booking.status === 'confirmed';
  const alter = (script: (steps: Steps) => Promise<string>): void =>
    errand.run(async (steps) => {
      const done = await script(steps);
      setChanging(false);
      onAltered();
      return done;
    });

  return (
    <li className="space-y-3 py-4 first:pt-0 last:pb-0">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-64">
          <h3 className="font-semibold">
            {booking.unitName}, {formatMoney(booking.totalMinor, booking.currency)}{' '}
            <StatusBadge status={booking.status} />
          </h3>
          <p className="text-muted">
            <bdi>{booking.guestName}</bdi> · {describeStay(booking)}
          </p>
        </div>
        {alterable && (
          <div className="flex gap-2">
            <Button aria-expanded={changing} onClick={() => setChanging(!changing)}>
              Change
            </Button>
            <Button
              variant="danger"
              busy={errand.busy}
              onClick={() => alter((steps) => cancel(steps, desk, booking.id))}
            >
              Cancel stay
            </Button>
          </div>
        )}
      </div>
      <History booking={booking} />
      {alterable && changing && (
        <ChangeForm
          {...{ booking, units }}
          busy={errand.busy}
          onAsk={(change) => alter((steps) => modify(steps, desk, change))}
        />
      )}
      <ErrandView errand={errand} />
    </li>
  );
}

export function Bookings(props: Props): ReactNode {
  const reading = useReading(props.desk.venueId, 'list-bookings', {}, { live: true });
  return (
    <Card
      title="Your stays here"
      description="A change or a cancellation waits for your approval, and a dearer change for the payment too."
    >
      <ReadingView reading={reading} what="your stays">
        {({ bookings }) =>
          bookings.length === 0 ? (
            <Empty icon={BedDouble} title="No stays yet">
              Book a room, and it appears here.
            </Empty>
          ) : (
            <ul className="divide-y">
              {bookings.map((booking) => (
                <Booking key={booking.id} booking={booking} {...props} />
              ))}
            </ul>
          )
        }
      </ReadingView>
    </Card>
  );
}
