import { z } from 'zod';

export const checkoutAnswer = z.object({
  checkout: z
    .object({ id: z.string(), status: z.literal('completed'), total_minor: z.int(), currency: z.string() })
    .describe('The purchase. total_minor is in minor units, such as cents.'),
  payment_intent: z.object({ id: z.string(), status: z.string() }).describe('The payment at the rail.'),
  settlement: z
    .object({ rail: z.string(), outcome: z.string(), charged: z.boolean() })
    .describe('How it was paid. No real money moves.'),
  receipt_jws: z.string().describe('The signed receipt. Keep it: it proves the purchase without this server.'),
  evidence: z.object({ seq: z.int(), hash: z.string() }).describe('The checkout.completed entry in the ledger.'),
  replayed: z.boolean().describe('True when this repeats an earlier answer and nothing more was paid.'),
  correlation_id: z.string().describe("Finds this transaction's entries in the ledger."),
});

export type CheckoutAnswer = z.output<typeof checkoutAnswer>;

export const CHECKOUT_STATUSES = [
  'pending',
  'ambiguous',
  'requires_action',
  'processing',
  'declined',
  'cancelled',
  'completed',
] as const;
export type CheckoutStatus = (typeof CHECKOUT_STATUSES)[number];

/** The rail has answered that it is waiting: for the person, or for time to pass. */
export const WAITING: CheckoutStatus[] = ['requires_action', 'processing'];
export const UNSETTLED: CheckoutStatus[] = ['pending', 'ambiguous', ...WAITING];

export function storedAnswer(checkout: { answer: string | null }): CheckoutAnswer | undefined {
  return checkout.answer === null ? undefined : (JSON.parse(checkout.answer) as CheckoutAnswer);
}
