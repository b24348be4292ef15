import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import type { AgentDocument } from '@/lib/runtime/page-types';
import { pathOf } from './cards';
import { StayLink } from './stay-link';

export function StoryList({ curator, exceptId }: { curator: AgentDocument; exceptId?: string }): ReactNode {
  const stories = curator.curator?.stories.filter(({ id }) => id !== exceptId);
  return (
    <Card title={`${exceptId ? 'More stories' : 'Stories'} from ${curator.agentCard.name}`}>
      <ul className="grid gap-2 sm:grid-cols-2">
        {stories?.map(({ id, headline, url }) => (
          <li key={id} className="grid">
            <StayLink
              to={pathOf(url)}
              className="rounded-md border px-3 py-2.5 font-serif text-base hover:border-edge hover:text-accent"
            >
              {headline}
            </StayLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}
