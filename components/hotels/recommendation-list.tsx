import { Hotel, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Empty } from '@/components/ui/states';
import { formatMoney } from '@/lib/base/money';
import type { Recommendations } from '@/lib/runtime/page-types';
import { pathOf } from './cards';
import { StayLink } from './stay-link';

interface Props {
  answer: Recommendations;
  chosenId?: string | undefined;
  onChoose?(venueId: string): void;
}

export function RecommendationList({
  answer: { needs, preferred, unused, recommendations, message },
  chosenId,
  onChoose,
}: Props): ReactNode {
  return (
    <>
      <ul
        aria-label="Needs understood"
        className="flex flex-wrap items-center gap-1.5 text-xs before:text-muted before:content-['Understood']"
      >
        {needs.map((need) => (
          <li key={need} className="rounded bg-accent-soft px-1.5 py-0.5 font-medium text-accent">
            {need}
          </li>
        ))}
      </ul>
      {preferred.length > 0 && (
        <p className="text-muted text-xs">Ranked by, and not promised: {preferred.join(', ')}.</p>
      )}
      {unused.length > 0 && (
        <p className="flex gap-1.5 text-warn text-xs">
          <TriangleAlert className="mt-px size-3.5 shrink-0" />
          No venue was checked for “{unused.join('”, “')}”.
        </p>
      )}
      {message && (
        <Empty icon={Hotel} title="Nothing to recommend">
          {message}
        </Empty>
      )}
      <ol aria-label="Venues" className="-mx-4 divide-y border-y empty:hidden">
        {recommendations.map(({ venue, reason, caveats, fromMinor, certified, storyUrl }) => (
          <li
            key={venue.id}
            className={`flex flex-wrap gap-x-6 gap-y-2 px-4 py-3 ${venue.id === chosenId ? 'bg-accent-soft' : ''}`}
          >
            <div className="min-w-0 flex-1 basis-72 space-y-1">
              <div className="flex flex-wrap items-center gap-x-2">
                <h3 className="font-semibold">{venue.name}</h3>
                <span className="text-muted">{venue.town}</span>
                <Badge tone={certified ? 'good' : 'neutral'}>{certified ? 'Certified' : 'Not certified'}</Badge>
              </div>
              <p>
                {reason} <StayLink to={pathOf(storyUrl)}>Read the story</StayLink>
              </p>
              {caveats.map((caveat) => (
                <p key={caveat} className="flex gap-1.5 text-warn text-xs">
                  <TriangleAlert className="mt-px size-3.5 shrink-0" />
                  {caveat}
                </p>
              ))}
            </div>
            <div className="flex items-center gap-x-4 gap-y-1.5 sm:flex-col sm:items-end">
              <p className="text-muted text-xs">
                from <span className="font-semibold text-ink text-sm">{formatMoney(fromMinor, 'GBP')}</span> a night
              </p>
              {onChoose && (
                <Button small aria-pressed={venue.id === chosenId} onClick={() => onChoose(venue.id)}>
                  See rooms
                </Button>
              )}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
