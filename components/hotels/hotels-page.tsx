'use client';

import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { OperationOutcome } from '@/components/api/operation-outcome';
import { useOperation } from '@/components/api/use-operation';
import { useDateIn } from '@/components/sandbox/clock';
import { Card } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { Loading, QueryView } from '@/components/ui/states';
import type { AgentDocument } from '@/lib/runtime/page-types';
import { CURATOR, useAgentCard } from './cards';
import { Discovery } from './discovery';
import { RecommendationList } from './recommendation-list';
import type { Stay } from './stay-fields';
import { StoryList } from './story-list';
import { Venue } from './venue';
import { WishForm } from './wish-form';

const show = (venue: string): void =>
  window.history.replaceState(null, '', venue ? `?${new URLSearchParams({ venue })}` : '?');

function Finder({ curator }: { curator: AgentDocument }): ReactNode {
  const dates = { checkIn: useDateIn(60), checkOut: useDateIn(62) };
  const [stay, setStay] = useState<Stay>({ dates, party: { adults: 2, children: 0, dogs: 0 } });
  const asking = useOperation(CURATOR, 'recommend');
  const answer = asking.data?.output;

  // The address keeps the venue, so that a reload or a story's link comes back to its rooms and bookings.
  const venueId = useSearchParams().get('venue');
  const chosen = answer?.recommendations.find(({ venue }) => venue.id === venueId);

  function ask(intent: string, wanted: Stay): void {
    show('');
    asking.mutate(
      { input: { intent, party: wanted.party, constraints: { dates: wanted.dates } } },
      { onSuccess: ({ output }) => output && setStay(wanted) },
    );
  }

  return (
    <>
      <WishForm initial={stay} busy={asking.isPending} onAsk={ask} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_21rem]">
        {asking.isIdle ? (
          <StoryList curator={curator} />
        ) : (
          <Card title="Recommendations">
            {asking.isPending && <Loading what="recommendations" />}
            {answer && <RecommendationList answer={answer} chosenId={venueId} onChoose={show} />}
            <OperationOutcome operation={asking} />
          </Card>
        )}
        <Discovery curator={curator} answer={answer} venueId={venueId} />
      </div>
      {venueId && <Venue key={venueId} venueId={venueId} stay={stay} suitableIds={chosen?.unitIds} />}
    </>
  );
}

export function HotelsPage(): ReactNode {
  return (
    <Page
      title="Hotels"
      lead="Knowing only a curator's address, an agent finds a venue, books a room, and changes or cancels it with your approval. Eastshire and its venues are fictional."
    >
      <QueryView query={useAgentCard(CURATOR)} what="the curator's card">
        {(curator) => <Finder curator={curator} />}
      </QueryView>
    </Page>
  );
}
