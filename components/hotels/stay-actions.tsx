import { type ReactNode, useState } from 'react';
import { ErrandView } from '@/components/errands/errand-view';
import type { StayChange } from '@/components/errands/scripts';
import { useErrand } from '@/components/errands/use-errand';
import { useDateIn } from '@/components/sandbox/clock';
import { Button } from '@/components/ui/button';
import { SelectField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import type { OrderView, StayTerms } from '@/lib/runtime/page-types';
import { draftOf, StayFields, stayOf } from './stay-fields';

interface Props {
  order: OrderView;
  stay: StayTerms;
  rooms: { id: string; name: string }[];
  mandateId: string | undefined;
}

function ChangeForm({
  order,
  stay,
  rooms,
  busy,
  onAsk,
}: Props & { busy: boolean; onAsk(change: StayChange): void }): ReactNode {
  const [draft, setDraft] = useState(draftOf(stay));
  const [unitId, setUnitId] = useState(stay.unitId);
  return (
    <Form
      aria-label="Change the stay"
      className="flex flex-wrap items-end gap-3 rounded-md border bg-canvas p-3"
      onSubmit={() => onAsk({ bookingId: order.id, unitId, ...stayOf(draft) })}
    >
      <SelectField label="Room" className="grow basis-44" value={unitId} onChange={setUnitId}>
        {rooms.map(({ id, name }) => (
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

/** Changes or cancels a stay, whichever agent booked it. The modal shows what that costs or gives back, and asks. */
export function StayActions(props: Props): ReactNode {
  const { order, stay, mandateId } = props;
  const errand = useErrand(order.id);
  // The form closes once the order has changed.
  const [openedAt, setOpenedAt] = useState<number>();
  const changing = openedAt === order.version;
  const desk = { venueId: order.agent, mandateId };
  const stands = order.state === 'confirmed' && !order.cleared;
  const hasBegun = stay.dates.checkIn < useDateIn(0);

  return (
    <>
      {stands && hasBegun && (
        <p className="text-muted text-xs">A stay can be changed or cancelled until the day of arrival.</p>
      )}
      {stands && !hasBegun && (
        <>
          <div className="flex gap-2">
            <Button aria-expanded={changing} onClick={() => setOpenedAt(changing ? undefined : order.version)}>
              Change
            </Button>
            <Button
              variant="danger"
              busy={errand.busy}
              onClick={() => errand.run('cancelStay', { ...desk, bookingId: order.id })}
            >
              Cancel stay
            </Button>
          </div>
          {changing && (
            <ChangeForm
              {...props}
              busy={errand.busy}
              onAsk={(change) => errand.run('changeStay', { ...desk, ...change })}
            />
          )}
        </>
      )}
      <ErrandView errand={errand} />
    </>
  );
}
