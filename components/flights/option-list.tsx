import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Countdown } from '@/components/sandbox/clock';
import { Badge } from '@/components/ui/badge';
import { formatMinutes } from '@/components/ui/format';
import { daysBetween } from '@/lib/base/clock';
import { formatMoney } from '@/lib/base/money';
import type { FlightOption, Itinerary } from '@/lib/runtime/page-types';
import { clockTime, timeAxis } from './time-axis';
import { Timeline } from './timeline';

export const BASIS_TITLES: Record<FlightOption['basis'], string> = {
  cheapest: 'Cheapest',
  fastest: 'Fastest',
  cheapest_and_fastest: 'Cheapest and fastest',
};

function stopsOf({ segments }: Itinerary): string {
  const stops = segments.flatMap((leg, index) => {
    const next = segments[index + 1];
    return next
      ? `${formatMinutes((Date.parse(next.departs_at) - Date.parse(leg.arrives_at)) / 60_000)} in ${leg.destination}`
      : [];
  });
  return stops.join(', ') || 'Nonstop';
}

export function Journey({ itinerary, basis }: { itinerary: Itinerary; basis?: FlightOption['basis'] }): ReactNode {
  const { segments, duration_minutes } = itinerary;
  const [first, last] = [segments[0], segments.at(-1)];
  if (!first || !last) return null;
  const days = daysBetween(first.departs_at, last.arrives_at);
  return (
    <div className="space-y-0.5">
      <p className="flex flex-wrap items-center gap-x-2">
        <span className="font-semibold text-base tabular-nums">
          {clockTime(first.departs_at)} – {clockTime(last.arrives_at)}
          {days !== 0 && <sup className="ml-0.5 font-medium text-muted">{days > 0 ? `+${days}` : days} d</sup>}
        </span>
        {basis && <Badge tone="accent">{BASIS_TITLES[basis]}</Badge>}
      </p>
      <p>
        {formatMinutes(duration_minutes)} · {stopsOf(itinerary)}
      </p>
      <p className="text-muted text-xs">
        {[...new Set(segments.map((leg) => leg.carrier))].join(', ')} ·{' '}
        {segments.map((leg) => leg.flight_number).join(', ')}
      </p>
    </div>
  );
}

interface Props {
  options: FlightOption[];
  selectedId?: string;
  soldIds?: string[];
  action?(option: FlightOption): ReactNode;
}

export function OptionList({ options, selectedId, soldIds, action }: Props): ReactNode {
  if (options.length === 0) return null;
  const axis = timeAxis(options.map((option) => option.itinerary));
  const returns = options.flatMap((option) => option.return_itinerary ?? []);
  return (
    <ul aria-label="Options" className="@container divide-y">
      {options.map((option) => (
        <li
          key={option.id}
          className={clsx(
            'grid items-center gap-x-5 gap-y-3 px-4 py-3',
            action ? '@3xl:grid-cols-[15rem_minmax(0,1fr)_14rem]' : '@3xl:grid-cols-[15rem_minmax(0,1fr)_7rem]',
            option.id === selectedId && 'bg-accent-soft/40 shadow-[inset_3px_0_var(--color-accent)]',
          )}
        >
          <Journey itinerary={option.itinerary} basis={option.basis} />
          <Timeline itinerary={option.itinerary} axis={axis} />
          {option.return_itinerary && (
            <>
              <div className="@3xl:col-start-1">
                <Journey itinerary={option.return_itinerary} />
              </div>
              <Timeline itinerary={option.return_itinerary} axis={timeAxis(returns)} />
            </>
          )}
          <div
            className={clsx(
              'flex items-center @3xl:justify-end justify-between gap-4',
              option.return_itinerary && '@3xl:col-start-3 @3xl:row-span-2 @3xl:row-start-1',
            )}
          >
            <div className="@3xl:text-right">
              <p className="font-semibold text-xl tabular-nums tracking-tight">
                {formatMoney(option.total_minor, option.currency)}
              </p>
              <p className="text-muted text-xs">
                {soldIds?.includes(option.id) ? (
                  <span className="font-medium text-good">Bought</span>
                ) : (
                  <Countdown until={option.expires_at} />
                )}
              </p>
            </div>
            {action?.(option)}
          </div>
        </li>
      ))}
    </ul>
  );
}
