import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { instantAt, localTime } from '@/lib/services/flights/fares/local-time';

test.each([
  'Europe/London',
  'America/St_Johns',
  'Australia/Lord_Howe',
  'Africa/Casablanca',
  'Pacific/Kiritimati',
  'UTC',
])('remembered offsets agree with the zone database on every day of a year in %s', (zone) => {
  for (let day = DateTime.fromISO('2027-01-01', { zone }); day.year === 2027; day = day.plus({ days: 1 })) {
    for (const [hour, minute] of [
      [0, 0],
      [1, 30],
      [2, 15],
      [23, 55],
    ]) {
      const expected = day.set({ hour, minute });
      expect(instantAt(zone, day.toISODate(), 60 * hour + minute)).toBe(expected.toMillis());
      expect(localTime(zone, expected.toMillis())).toBe(expected.toFormat("yyyy-MM-dd'T'HH:mm:ssZZ"));
    }
  }
});
