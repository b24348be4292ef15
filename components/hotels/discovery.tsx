import type { ReactNode } from 'react';
import type { Path } from '@/components/api/http';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { Card } from '@/components/ui/card';
import { plural } from '@/components/ui/format';
import { Step } from '@/components/ui/step';
import type { AgentDocument, Recommendations } from '@/lib/runtime/page-types';
import { CURATOR, cardPath, pathOf, useAgentCard } from './cards';

function Hop({ method, path, children }: { method: 'GET' | 'POST'; path: Path; children: ReactNode }): ReactNode {
  const { basePath } = useSandbox();
  return (
    <>
      <p className="wrap-anywhere font-mono text-xs">
        {method}{' '}
        {method === 'GET' ? (
          <a className="link" href={basePath + path}>
            {path}
          </a>
        ) : (
          path
        )}
      </p>
      <p className="text-muted">{children}</p>
    </>
  );
}

function VenueStep({ venueId }: { venueId: string }): ReactNode {
  const { data, isError } = useAgentCard(venueId);
  const card = data?.agentCard;
  return (
    <Step number={3} title="Read the venue's card" done={card !== undefined}>
      <Hop method="GET" path={cardPath(venueId)}>
        {card && `${card.name} is an agent of its own, with ${plural(card.skills.length, 'skill')}.`}
        {isError && 'It could not be read.'}
      </Hop>
    </Step>
  );
}

interface Props {
  curator: AgentDocument;
  answer: Recommendations | undefined;
  venueId: string | undefined;
}

/** The links followed so far. */
export function Discovery({ curator: { agentCard, curator }, answer, venueId }: Props): ReactNode {
  return (
    <Card title="Discovery">
      <ol>
        <Step number={1} title="Read the curator's card" done>
          <Hop method="GET" path={cardPath(CURATOR)}>
            {agentCard.name} covers {plural(curator?.coverage.totalVenues ?? 0, 'venue')}.
          </Hop>
        </Step>
        <Step number={2} title="Ask it to recommend" done={answer !== undefined}>
          <Hop method="POST" path={`${pathOf(agentCard.endpoint)}/recommend`}>
            {answer ? `It linked to ${plural(answer.recommendations.length, 'venue')}.` : 'The card gave this address.'}
          </Hop>
        </Step>
        {venueId ? (
          <VenueStep venueId={venueId} />
        ) : (
          <Step number={3} title="Read the venue's card" done={false}>
            <p className="text-muted">Each recommendation links to one.</p>
          </Step>
        )}
      </ol>
    </Card>
  );
}
