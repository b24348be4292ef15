import { z } from 'zod';
import { attempting, defineTopic, type EffectRule } from '@/lib/kernel/effects';
import type { Venue } from './fixtures/venue';
import type { Dates, Party } from './stays/request';
import { stayFacts } from './stays/seller';

const GUIDE = defineTopic({ name: 'guide', verb: ['ask', 'asked'], noun: 'the curator', facts: z.object({}) });
const RATES = defineTopic({
  name: 'rates',
  subject: 'quote',
  verb: ['look up', 'looked up'],
  noun: 'room rates',
  facts: stayFacts.omit({ unitId: true }).extend({ merchant_id: z.string() }),
  describe: ({ merchant_id, dates }) => `rooms at ${merchant_id} from ${dates.checkIn} to ${dates.checkOut}`,
});

export const ASKING_THE_CURATOR: EffectRule<unknown>[] = [attempting('read', GUIDE, () => ({}))];

export const readingRates = (venue: Venue): EffectRule<{ dates: Dates; party: Party }>[] => [
  attempting('read', RATES, ({ dates, party }) => ({ merchant_id: venue.id, dates, party })),
];
