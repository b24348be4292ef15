'use client';

import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { ReadingView, useReading } from '@/components/api/use-reading';
import { Badge } from '@/components/ui/badge';
import { PANEL } from '@/components/ui/card';
import { formatDate } from '@/components/ui/format';
import { Page } from '@/components/ui/page';
import { QueryView } from '@/components/ui/states';
import type { AgentDocument, Story } from '@/lib/runtime/page-types';
import { CURATOR, useAgentCard } from './cards';
import { StayLink } from './stay-link';
import { StoryList } from './story-list';

function Article({ story: { about, content, created, notice }, author }: { story: Story; author: string }): ReactNode {
  const asides = { 'Round about': content.localContext, 'A tip': content.insiderTip };
  return (
    <article className={`${PANEL} space-y-7 px-5 py-8 sm:px-14 sm:py-12`}>
      <header className="space-y-3 border-b pb-7">
        <p className="font-semibold text-accent text-xs uppercase tracking-widest">
          {about.venueName} · {about.town}
        </p>
        <h1 className="text-balance font-serif text-4xl/tight">{content.headline}</h1>
        <p className="font-serif text-muted text-xl italic">{content.summary}</p>
        <p className="text-muted text-xs">
          By {author}, {formatDate(created)} <Badge tone="warn">Fictional</Badge>
        </p>
      </header>
      <div className="space-y-5 font-serif text-lg/8">
        {content.paragraphs.map((paragraph) => (
          <p
            key={paragraph}
            className="first:first-letter:mr-2 first:first-letter:text-accent first:first-letter:[initial-letter:2]"
          >
            {paragraph}
          </p>
        ))}
      </div>
      {content.quotes.map(({ text, speaker }) => (
        <figure key={text} className="border-accent border-l-2 pl-5">
          <blockquote className="font-serif text-2xl italic">“{text}”</blockquote>
          <figcaption className="mt-2 text-muted">{speaker}</figcaption>
        </figure>
      ))}
      <div className="grid gap-5 rounded-lg bg-sunken p-5 sm:grid-cols-2">
        {Object.entries(asides).map(([title, text]) => (
          <div key={title}>
            <h2 className="font-semibold">{title}</h2>
            <p className="mt-1 text-muted">{text}</p>
          </div>
        ))}
      </div>
      <footer className="flex flex-wrap items-baseline justify-between gap-x-6 gap-y-2">
        <StayLink to="/hotels" venue={about.venueId}>
          See rooms at {about.venueName}
        </StayLink>
        <p className="text-muted text-xs">{notice}</p>
      </footer>
    </article>
  );
}

function ListedStory({ curator: { agentCard }, storyId }: { curator: AgentDocument; storyId: string }): ReactNode {
  const reading = useReading(CURATOR, 'getStory', { storyId }, { credential: 'anonymous' });
  return (
    <ReadingView reading={reading} what="the story">
      {(story) => <Article story={story} author={agentCard.name} />}
    </ReadingView>
  );
}

export function StoryPage(): ReactNode {
  const { storyId } = useParams<{ storyId: string }>();
  return (
    <div className="mx-auto max-w-3xl space-y-5">
      <QueryView query={useAgentCard(CURATOR)} what="the story">
        {(curator) =>
          curator.curator?.stories.some(({ id }) => id === storyId) ? (
            <>
              <ListedStory curator={curator} storyId={storyId} />
              <StoryList curator={curator} exceptId={storyId} />
            </>
          ) : (
            <Page title="There is no such story" lead="These are all that the curator has written. Each is fictional.">
              <StoryList curator={curator} />
            </Page>
          )
        }
      </QueryView>
    </div>
  );
}
