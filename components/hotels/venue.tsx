import { type ReactNode, useEffect, useRef, useState } from 'react';
import { OwnerPrompt } from '@/components/account/owner-prompt';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import { useReading } from '@/components/api/use-reading';
import { ErrandView } from '@/components/consent/errand-view';
import { useErrand } from '@/components/consent/use-errand';
import { describeMandate, useOfferedMandates } from '@/components/mandates/use-mandates';
import { useNow } from '@/components/sandbox/clock';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { SelectField, TextField } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { QueryView } from '@/components/ui/states';
import type { AgentDocument } from '@/lib/runtime/page-types';
import { Bookings } from './bookings';
import { useAgentCard } from './cards';
import { book } from './errands';
import { Rooms } from './rooms';
import type { Stay } from './stay-fields';

interface Wanted {
  venueId: string;
  stay: Stay;
  /** The rooms that the curator says meet every need, when it was asked. */
  suitableIds: string[] | undefined;
}

function PayWith({
  mandateId = '',
  onChange,
}: {
  mandateId?: string;
  onChange(id: string | undefined): void;
}): ReactNode {
  const now = useNow();
  // A quote and a booking belong to the agent that got them.
  const mandates = useOfferedMandates().mandates.filter(
    ({ currency, subject }) => currency === 'GBP' && subject === DEFAULT_SUBJECT,
  );
  return (
    <SelectField label="Pay with" value={mandateId} onChange={(id) => onChange(id || undefined)}>
      <option value="">The wallet, which asks me each time</option>
      {mandates?.map((mandate) => (
        <option key={mandate.id} value={mandate.id}>
          {describeMandate(mandate, now)}
        </option>
      ))}
    </SelectField>
  );
}

function Reception({
  agentCard,
  venue,
  venueId,
  stay,
  suitableIds,
}: Required<Omit<AgentDocument, 'curator'>> & Wanted): ReactNode {
  const { isOwner } = useSandbox();
  const [guestName, setGuestName] = useState('Alex Sample');
  const [mandateId, setMandateId] = useState<string>();
  const desk = { venueId, mandateId };
  const availability = useReading(desk.venueId, 'check-availability', stay);
  const errand = useErrand();
  const refresh = (): void => void availability.refetch();

  // It opens below the fold.
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!availability.isPending) top.current?.scrollIntoView({ block: 'start' });
  }, [availability.isPending]);

  return (
    <div ref={top} className="space-y-5">
      <Card title={agentCard.name} description={`${venue.vibe.essence} ${venue.identity.location.address}.`}>
        {isOwner ? (
          <div className="grid max-w-2xl gap-3 sm:grid-cols-2">
            <TextField label="Guest's name" value={guestName} onChange={setGuestName} />
            <PayWith mandateId={mandateId} onChange={setMandateId} />
          </div>
        ) : (
          <OwnerPrompt to="pay for a room" />
        )}
        <Rooms
          {...{ availability, stay, suitableIds }}
          canBook={isOwner && !errand.busy}
          onBook={(quoteId) => errand.run((steps) => book(steps, desk, quoteId, guestName).finally(refresh))}
        />
        <ErrandView errand={errand} />
      </Card>
      {isOwner && <Bookings desk={desk} units={venue.units} onAltered={refresh} />}
    </div>
  );
}

export function Venue(wanted: Wanted): ReactNode {
  return (
    <QueryView query={useAgentCard(wanted.venueId)} what="the venue's card">
      {({ agentCard, venue }) =>
        venue ? (
          <Reception {...{ agentCard, venue }} {...wanted} />
        ) : (
          <Notice tone="warn" title="That agent is not a venue" />
        )
      }
    </QueryView>
  );
}
