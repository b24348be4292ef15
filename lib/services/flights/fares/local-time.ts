import { LRUCache } from 'lru-cache';
import { DateTime, IANAZone } from 'luxon';
import { DAY_MS } from '@/lib/base/clock';

const MINUTE_MS = 60_000;
/** No zone changes its clocks and changes them back within a week. */
const SPANS_MS = [7 * DAY_MS, DAY_MS / 4];
const OFFSETS_PER_ZONE = 500;

/** By zone, then by the middle of a span. NaN where the clocks change in it. */
const steadyOffsets = new LRUCache<string, Map<number, number>>({ max: 100 });

/** Minutes east of UTC. Asking the zone database is slow, so a span without a change is asked about once. */
function offsetAt(zoneName: string, epochMs: number): number {
  let known = steadyOffsets.get(zoneName);
  if (!known || known.size >= OFFSETS_PER_ZONE) {
    known = new Map();
    steadyOffsets.set(zoneName, known);
  }
  const ask = (at: number): number => IANAZone.create(zoneName).offset(at);
  for (const length of SPANS_MS) {
    const start = Math.floor(epochMs / length) * length;
    let offset = known.get(start + length / 2);
    if (offset === undefined) {
      const first = ask(start);
      offset = first === ask(start + length) ? first : Number.NaN;
      known.set(start + length / 2, offset);
    }
    if (!Number.isNaN(offset)) return offset;
  }
  return ask(epochMs);
}

const two = (value: number): string => (value < 10 ? '0' : '') + Math.trunc(value);

/** Such as 2027-03-01T09:30:00+01:00. */
export function localTime(zone: string, epochMs: number): string {
  const offset = offsetAt(zone, epochMs);
  const wall = new Date(epochMs + offset * MINUTE_MS);
  const date = `${wall.getUTCFullYear()}-${two(wall.getUTCMonth() + 1)}-${two(wall.getUTCDate())}`;
  const time = `${two(wall.getUTCHours())}:${two(wall.getUTCMinutes())}:${two(wall.getUTCSeconds())}`;
  return `${date}T${time}${offset < 0 ? '-' : '+'}${two(Math.abs(offset) / 60)}:${two(Math.abs(offset) % 60)}`;
}

/** When the clocks of a zone show this minute of this date. */
export function instantAt(zone: string, date: string, minute: number): number {
  const asIfUtc = Date.parse(date) + minute * MINUTE_MS;
  const offset = offsetAt(zone, asIfUtc - DAY_MS);
  if (offset === offsetAt(zone, asIfUtc + DAY_MS)) return asIfUtc - offset * MINUTE_MS;
  return DateTime.fromISO(date, { zone })
    .set({ hour: Math.floor(minute / 60), minute: minute % 60 })
    .toMillis();
}
