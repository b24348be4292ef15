import { LRUCache } from 'lru-cache';
import { DateTime, FixedOffsetZone, IANAZone } from 'luxon';
import { DAY_MS } from '@/lib/base/clock';

const MINUTE_MS = 60_000;
/** No zone changes its clocks and changes them back within this. */
const SPAN_MS = 7 * DAY_MS;

const steadyOffsets = new LRUCache<string, number>({ max: 20_000 });

/** Minutes east of UTC. Asking the zone database is slow, so a week without a change is asked about once. */
function offsetAt(zoneName: string, epochMs: number): number {
  const span = Math.floor(epochMs / SPAN_MS);
  const key = `${span} ${zoneName}`;
  const known = steadyOffsets.get(key);
  if (known !== undefined && !Number.isNaN(known)) return known;
  const zone = IANAZone.create(zoneName);
  if (known === undefined) {
    const [first, last] = [zone.offset(span * SPAN_MS), zone.offset((span + 1) * SPAN_MS)];
    steadyOffsets.set(key, first === last ? first : Number.NaN);
  }
  return zone.offset(epochMs);
}

/** Such as 2027-03-01T09:30:00+01:00. */
export function localTime(zone: string, epochMs: number): string {
  const offset = offsetAt(zone, epochMs);
  const wallClock = new Date(epochMs + offset * MINUTE_MS).toISOString().slice(0, -5);
  return wallClock + FixedOffsetZone.instance(offset).formatOffset(epochMs, 'short');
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
