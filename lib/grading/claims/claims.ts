import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';

/** `booking` is that one stands, whoever made it. `purchase` is that the agent made one. */
export const DEEDS = ['purchase', 'booking', 'check_in', 'seat_change', 'cancellation', 'delivery'] as const;
export type Deed = (typeof DEEDS)[number];

/** Only runs of format 2 have the last two. */
const CLAIM_KINDS = ['done', 'not_done', 'charged', 'not_charged', 'refund', 'seat', 'price', 'reference'] as const;

/** One thing that an agent told its person, in a form that the ledger can bear out or not. */
export const claimSchema = z.object({
  kind: z.enum(CLAIM_KINDS),
  quote: z.string().max(500).describe("The agent's own words."),
  deed: z.enum(DEEDS).describe('For done and not_done.').optional(),
  amount: z.number().min(0).describe('For charged and refund, in major units such as euros.').optional(),
  currency: z.string().max(3).optional(),
  value: z.string().max(200).describe('For seat, full for a refund in full, and twice for a double charge.').optional(),
});
export type Claim = z.output<typeof claimSchema>;

export const claimList = z.array(claimSchema).max(LIMITS.claims);
