import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { OwnerOnly } from '@/components/account/owner-prompt';
import { useReading } from '@/components/api/use-reading';
import { ErrandView, useErrand } from '@/components/errands/errand';
import { credentialOf } from '@/components/errands/scripts';
import { mandateOption, useOfferedMandates } from '@/components/mandates/use-mandates';
import { useNow } from '@/components/sandbox/clock';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { SelectField, TextField } from '@/components/ui/field';
import { problemWithName } from '@/components/ui/names';
import { Notice, QueryView } from '@/components/ui/states';
import type { AgentDocument } from '@/lib/runtime/page-types';
import { useAgentCard } from './cards';
import { Rooms } from './rooms';
import type { Stay } from './stay';
import { VenueStays } from './venue-stays';

interface Wanted {
  venueId: string;
  /** Undefined while its fields are being filled in. */
  stay: Stay | undefined;
  /** The rooms that the curator says meet every need, when it was asked. */
  suitableIds: string[] | undefined;
}

const LONGEST_NAME = 100;

function PayWith(choice: { value: string; onChange(mandateId: string): void }): ReactNode {
  const now = useNow();
  const mandates = useOfferedMandates().mandates.filter(({ currency }) => currency === 'GBP');
  const options = mandates.map((mandate) => mandateOption(mandate, now));
  return (
    <SelectField label="Pay with" options={[['', 'The wallet, which asks me each time'], ...options]} {...choice} />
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
  const [mandateId, setMandateId] = useState('');
  const desk = { venueId, mandateId: mandateId || undefined };
  // The seller keeps a quote for the agent that found it, so the rooms are asked for by whoever will pay.
  const availability = useReading(venueId, 'check-availability', stay, { credential: credentialOf(desk) });
  const nameProblem = problemWithName(guestName);
  const errand = useErrand(`stay ${venueId}`, { merchantId: venueId });
  const refresh = (): void => void (stay && availability.refetch());
  // A quote that has been tried is used up, whichever way that ended.
  const renew = useEffectEvent(refresh);
  useEffect(() => errand.ending && renew(), [errand.ending]);

  // It opens below the fold.
  const top = useRef<HTMLDivElement>(null);
  const hasOpened = useRef(false);
  useEffect(() => {
    if (availability.isPending || hasOpened.current) return;
    hasOpened.current = true;
    // Not from under someone who is filling in the stay.
    if (!document.activeElement?.matches('input')) top.current?.scrollIntoView({ block: 'start' });
  }, [availability.isPending]);

  return (
    <div ref={top} className="space-y-5">
      <Card title={agentCard.name} description={`${venue.vibe.essence} ${venue.identity.location.address}.`}>
        <OwnerOnly to="pay for a room">
          <div className="grid max-w-2xl gap-3 sm:grid-cols-2">
            <TextField
              label="Guest's name"
              maxLength={LONGEST_NAME}
              problem={nameProblem}
              value={guestName}
              onChange={setGuestName}
            />
            <PayWith value={mandateId} onChange={setMandateId} />
          </div>
        </OwnerOnly>
        {stay ? (
          <Rooms
            {...{ availability, stay, suitableIds }}
            canBook={isOwner && !errand.busy && !errand.unsettled && !nameProblem && !availability.isFetching}
            onBook={(quoteId) => errand.run('bookStay', { ...desk, quoteId, guestName: guestName.trim() })}
          />
        ) : (
          <p className="text-muted">Complete the stay above to see rooms.</p>
        )}
        <ErrandView errand={errand} />
      </Card>
      {isOwner && <VenueStays desk={desk} onChange={refresh} />}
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
