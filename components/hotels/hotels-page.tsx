'use client';

import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { OperationOutcome } from '@/components/api/operation-outcome';
import { useCall } from '@/components/api/use-operation';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { Loading, QueryView } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import type { AgentDocument } from '@/lib/runtime/page-types';
import { CURATOR, useAgentCard } from './cards';
import { Discovery } from './discovery';
import { RecommendationList } from './recommendation-list';
import { problemWith, stayOf } from './stay-fields';
import { StoryList } from './story-list';
import { useStay } from './use-stay';
import { Venue } from './venue';
import { WishForm } from './wish-form';

function Finder({ curator }: { curator: AgentDocument }): ReactNode {
  const [address, call, { sandbox }] = [useAddress(), useCall(), useSandbox()];
  const [intent, venueId] = [address.get('q'), address.get('venue')];
  const pageStay = useStay(address);
  const stay = problemWith(pageStay.draft) ? undefined : stayOf(pageStay.draft);

  const input = intent && stay && { intent, party: stay.party, exactParty: true, constraints: { dates: stay.dates } };
  const asking = useQuery({
    queryKey: ['recommend', sandbox.id, input],
    queryFn: input ? () => call(CURATOR, 'recommend', input) : skipToken,
    refetchOnWindowFocus: false,
  });
  const answer = asking.data?.output;
  const chosen = answer?.recommendations.find(({ venue }) => venue.id === venueId);

  function ask(words: string): void {
    if (words === intent && input) void asking.refetch();
    address.go({ q: words, venue: undefined });
  }

  return (
    <>
      <WishForm asked={intent} stay={pageStay} busy={asking.isFetching && !asking.data} onAsk={ask} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_21rem]">
        {input ? (
          <Card title="Recommendations">
            {asking.isPending && <Loading what="recommendations" />}
            {answer && (
              <RecommendationList answer={answer} chosenId={venueId} onChoose={(venue) => address.go({ venue })} />
            )}
            <OperationOutcome operation={asking} />
          </Card>
        ) : (
          <StoryList curator={curator} />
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
