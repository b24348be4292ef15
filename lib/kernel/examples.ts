import { DAY_MS, isoDate } from '@/lib/base/clock';
import type { JsonObject } from '@/lib/base/json';
import type { Operation } from './operation';

/** With no `now`, dates are left as YYYY-MM-DD, for documents whose bytes must not change from day to day. */
export function exampleOn(operation: Operation, now?: Date): JsonObject {
  return operation.example((daysAhead) => (now ? isoDate(new Date(now.getTime() + daysAhead * DAY_MS)) : 'YYYY-MM-DD'));
}
