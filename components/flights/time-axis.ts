import { DAY_MS, HOUR_MS } from '@/lib/base/clock';
import type { Itinerary } from '@/lib/runtime/page-types';

const MAX_INTERVALS = 6;
const INTERVAL_HOURS = [1, 2, 3, 4, 6, 12];

export interface TimeAxis {
  ticks: { percent: number; label: string }[];
  percentAt(time: string): number;
}

/** The local clock time in one of an itinerary's timestamps. */
export const clockTime = (iso: string): string => iso.slice(11, 16);

/** One scale for every itinerary, in round hours of the clock at the origin. */
export function timeAxis(itineraries: Itinerary[]): TimeAxis {
  const times = itineraries.flatMap(({ segments }) => segments.flatMap((leg) => [leg.departs_at, leg.arrives_at]));
  const [departure = ''] = times;
  const originOffset = Date.parse(`${departure.slice(0, 19)}Z`) - Date.parse(departure);
  const atOrigin = (time: string): number => Date.parse(time) + originOffset;

  const [first, last] = [Math.min(...times.map(atOrigin)), Math.max(...times.map(atOrigin))];
  const intervalsOf = (length: number): number => Math.ceil(last / length) - Math.floor(first / length);
  const interval =
    INTERVAL_HOURS.map((hours) => hours * HOUR_MS).find((length) => intervalsOf(length) <= MAX_INTERVALS) ?? DAY_MS;
  const [start, intervals] = [Math.floor(first / interval) * interval, intervalsOf(interval)];

  return {
    ticks: Array.from({ length: intervals + 1 }, (_, index) => ({
      percent: (100 * index) / intervals,
      label: clockTime(new Date(start + index * interval).toISOString()),
    })),
    percentAt: (time) => (100 * (atOrigin(time) - start)) / (intervals * interval),
  };
}
