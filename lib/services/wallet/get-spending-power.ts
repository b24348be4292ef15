import { z } from 'zod';
import { viewMandate } from '@/lib/authority/mandates';
import { mandateOf } from '@/lib/authority/spending-power';
import { describeMoney } from '@/lib/base/money';
import { identified } from '@/lib/kernel/call';
import { tokenField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';

const ADVICE = {
  active: 'This is the most that you may spend. If your person set a lower budget, keep to that.',
  none: 'You have no mandate. To pay for a quote, ask your person with request_mandate.',
  spent: 'Nothing more can be bought with this mandate.',
  expired: "This mandate's deadline has passed. Tell your person.",
  revoked: 'Stop. Your person has withdrawn the authority to spend.',
};

const terms = z.object({
  currency: z.string(),
  cap_minor: z.int().describe('The most that the mandate allows in all, in minor units such as cents.'),
  spent_minor: z.int(),
  reserved_minor: z.int().describe('Held for payments that are under way.'),
  remaining_minor: z.int().describe('What is left of the cap. It can be spent only while the status is active.'),
  uses: z.int().describe('How many purchases have been made.'),
  max_uses: z.int(),
  remaining_uses: z.int(),
  merchants: z.array(z.string()).describe('The only sellers that it allows, when it names some.'),
  expires_at: z.string().describe('Its deadline.'),
});

const output = z.object({
  status: z.enum(['active', 'spent', 'expired', 'revoked', 'none']).describe('With none, there are no terms.'),
  ...terms.partial().shape,
  advice: z.string().describe('What the status means for you.'),
});

export const getSpendingPower = defineOperation({
  name: 'get_spending_power',
  title: 'See what you may spend',
  description: 'Read your mandate: its cap, what is left, its uses, currency, deadline and status.',
  input: z.object({
    mandate_jws: tokenField('A mandate to read instead of your bearer token, such as one from get_mandate.').optional(),
  }),
  output,
  authority: 'buyer',
  safety: 'read',
  refusals: ['mandate_invalid'],
  command: ['mandate_jws'],
  summarize({ status, advice, currency, cap_minor = 0, remaining_minor = 0, remaining_uses, max_uses, expires_at }) {
    if (currency === undefined) return `${status}: ${advice}`;
    const money = `${describeMoney(remaining_minor, currency)} of ${describeMoney(cap_minor, currency)}`;
    return `${status}: ${money} and ${remaining_uses} of ${max_uses} purchases are left, until ${expires_at}. ${advice}`;
  },

  async handle({ mandate_jws }, call) {
    if (mandate_jws === undefined && !identified(call).mandateId)
      return { status: 'none' as const, advice: ADVICE.none };
    const mandate = await mandateOf(call, mandate_jws);
    const view = viewMandate(mandate, call.now());
    call.tell({ about: 'mandate', id: mandate.id, status: view.status });
    // Parsing leaves out all that is only for the owner.
    return output.parse({
      ...view,
      merchants: view.merchants ?? undefined,
      remaining_minor: mandate.availableMinor,
      remaining_uses: mandate.availableUses,
      advice: ADVICE[view.status],
    });
  },
});
