'use client';

import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { OperationOutcome } from '@/components/api/operation-outcome';
import { useCall } from '@/components/api/use-operation';
import { isSound, pathsOf, problemsIn, problemsNamed } from '@/components/forms/fields';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { Loading, QueryView } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import type { AgentDocument } from '@/lib/runtime/page-types';
import { CURATOR, useAgentCard } from './cards';
import { Discovery } from './discovery';
import { RecommendationList } from './recommendation-list';
import { questionOf, SEARCH_FIELDS, stayOf } from './stay';
import { StayForm, useStay } from './stay-form';
import { StoryList } from './story-list';
import { Venue } from './venue';

function Finder({ curator }: { curator: AgentDocument }): ReactNode {
  const [address, call, { sandbox }] = [useAddress(), useCall(), useSandbox()];
  const [draft, venueId] = [useStay(address), address.get('venue')];
  const stay = isSound(SEARCH_FIELDS, draft) ? stayOf(draft) : undefined;
  const input = address.get('asked') && stay && questionOf(draft);
  const asking = useQuery({
    queryKey: ['recommend', sandbox.id, input],
    queryFn: input ? () => call(CURATOR, 'recommend', input) : skipToken,
    refetchOnWindowFocus: false,
    staleTime: 0,
  });
  const answer = asking.data?.output;
  const chosen = answer?.recommendations.find(({ venue }) => venue.id === venueId);

  const problems = { ...problemsNamed(SEARCH_FIELDS, asking.data?.refusal), ...problemsIn(SEARCH_FIELDS, draft) };

  function ask(): void {
    if (input) void asking.refetch();
    address.go({ asked: 'yes', venue: undefined });
  }

  return (
    <>
      <StayForm address={address} problems={problems} busy={asking.isFetching && !asking.data} onAsk={ask} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_21rem]">
        {input ? (
          <Card title="Recommendations">
            {asking.isPending && <Loading what="recommendations" />}
            {answer && (
              <RecommendationList answer={answer} chosenId={venueId} onChoose={(venue) => address.go({ venue })} />
            )}
            <OperationOutcome operation={asking} fields={pathsOf(SEARCH_FIELDS)} />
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
