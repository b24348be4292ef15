import type { ReactNode } from 'react';
import type { Itinerary } from '@/lib/runtime/page-types';
import type { TimeAxis } from './time-axis';

/** Flights as bars and waits as dashes. It repeats the text beside it, so screen readers skip it. */
export function Timeline({ itinerary: { segments }, axis }: { itinerary: Itinerary; axis: TimeAxis }): ReactNode {
  const span = (from: string, to: string): { left: string; width: string } => ({
    left: `${axis.percentAt(from)}%`,
    width: `${axis.percentAt(to) - axis.percentAt(from)}%`,
  });
  return (
    <div aria-hidden className="relative mx-4 h-14">
      {axis.ticks.map(({ percent, label }) => (
        <div key={percent} className="absolute top-0 h-9 border-l" style={{ left: `${percent}%` }}>
          <span className="absolute top-10 -translate-x-1/2 text-[0.6875rem] text-muted tabular-nums">{label}</span>
        </div>
      ))}
      {segments.map((leg, index) => {
        const next = segments[index + 1];
        return (
          <div key={leg.departs_at}>
            {next && (
              <div
                className="absolute top-[1.0625rem] border-accent border-t-2 border-dotted"
                style={span(leg.arrives_at, next.departs_at)}
              />
            )}
            <div
              className="@container absolute top-1.5 h-6 rounded bg-accent text-center"
              style={span(leg.departs_at, leg.arrives_at)}
            >
              <span className="@min-[1.75rem]:block hidden whitespace-nowrap font-semibold text-[0.6875rem]/6 text-on-accent">
                <span className="@min-[4rem]:inline hidden">{leg.origin}–</span>
                {leg.destination}
              </span>
            </div>
          </div>
        );
      })}
    </div>
  );
}
