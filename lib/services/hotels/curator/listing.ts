import { z } from 'zod';
import { quoted, Refusal } from '@/lib/base/refusal';
import { attempting, defineTopic } from '@/lib/kernel/effect-rules';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { VENUES } from '@/lib/services/hotels/fixtures/venues';

const GUIDE = defineTopic({ name: 'guide', verb: ['ask', 'asked'], noun: 'the curator', facts: z.object({}) });

/** What each of the curator's operations declares. */
export const ASKING_THE_CURATOR = {
  authority: 'anyone',
  safety: 'read',
  effects: [attempting('read', GUIDE, () => ({}))],
  refusals: [],
} as const;

export const LEVELS = ['listed', 'verified', 'recommended'] as const;

export const levelOf = (venue: Venue): (typeof LEVELS)[number] => venue.certification?.level ?? 'listed';

export function listedVenue(field: string, given: string, idOf: (venue: Venue) => string = ({ id }) => id): Venue {
  const venue = VENUES.find((candidate) => idOf(candidate) === given);
  if (venue) return venue;
  throw new Refusal('not_found', `${field} ${quoted(given)} is not one that this curator lists.`, {
    hint: `Use one of ${VENUES.map(idOf).join(', ')}.`,
  });
}
