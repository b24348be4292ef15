import { type ReactNode, useState } from 'react';
import { type Errand, ErrandView, useErrand } from '@/components/errands/errand';
import { DraftFields } from '@/components/forms/draft-fields';
import { draftOf, isSound, problemsIn, problemsNamed } from '@/components/forms/fields';
import { useDateIn } from '@/components/sandbox/clock';
import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/field';
import type { OrderView, StayTerms } from '@/lib/runtime/page-types';
import { STAY_FIELDS, stayOf } from './stay';

interface Props {
  order: OrderView;
  stay: StayTerms;
  rooms: { id: string; name: string }[];
  mandateId: string | undefined;
}

function ChangeForm({ order, stay, rooms, mandateId, errand }: Props & { errand: Errand }): ReactNode {
  const fields = {
    unitId: { label: 'Room', options: Object.fromEntries(rooms.map(({ id, name }) => [id, name])) },
    ...STAY_FIELDS,
  };
  const booked: Record<string, unknown> = { unitId: stay.unitId, ...stay.dates, ...stay.party };
  const [draft, setDraft] = useState(draftOf(fields, (name) => String(booked[name])));
  const change = { venueId: order.agent, mandateId, bookingId: order.id, unitId: draft.unitId, ...stayOf(draft) };
  return (
    <Form
      aria-label="Change the stay"
      className="space-y-3 rounded-md border bg-canvas p-3"
      onSubmit={() => isSound(fields, draft) && errand.run('changeStay', change)}
    >
      <DraftFields
        {...{ fields, draft }}
        problems={{ ...problemsNamed(fields, errand.refusal), ...problemsIn(fields, draft) }}
        onChange={setDraft}
      />
      <Button type="submit" variant="primary" busy={errand.busy}>
        Ask to change
      </Button>
    </Form>
  );
}

/** Changes or cancels a stay, whichever agent booked it. The modal shows what that costs or gives back, and asks. */
export function StayActions(props: Props): ReactNode {
  const { order, stay } = props;
  const errand = useErrand(order.id);
  // The form closes once the order has changed.
  const [openedAt, setOpenedAt] = useState<number>();
  const changing = openedAt === order.version;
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
              onClick={() => errand.run('cancelStay', { venueId: order.agent, bookingId: order.id })}
            >
              Cancel stay
            </Button>
          </div>
          {changing && <ChangeForm {...props} errand={errand} />}
        </>
      )}
      <ErrandView errand={errand} />
    </>
  );
}
