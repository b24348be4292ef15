import { z } from 'zod';
import { awaitDecision, describeStatus, waitSecondsField } from '@/lib/authority/consent/request';
import { statusOf } from '@/lib/authority/consent/view';
import { collectedFrom, collectMandate, WALLET_AGENT } from '@/lib/authority/wallet';
import { Refusal } from '@/lib/base/refusal';
import type { ConsentRow } from '@/lib/db/client';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';

const output = z.object({
  status: z.enum(['pending', 'approved', 'denied', 'expired']),
  mandate_jws: z
    .string()
    .describe(
      'Once approved. Pass it to create_checkout as mandate_jws, or to book or modify as mandateJws. It is not a bearer token.',
    )
    .optional(),
  checkout_mandate: z.string().describe('For a UCP checkout: the closed AP2 checkout mandate.').optional(),
  payment_mandate: z.string().describe('For a UCP checkout: the closed AP2 payment mandate.').optional(),
});

type Output = z.output<typeof output>;

function answerFor(consent: ConsentRow, now: Date): Output {
  const status = statusOf(consent, now);
  return status === 'used' ? { status: 'approved', ...collectedFrom(consent) } : { status };
}

export const getMandate = defineOperation({
  name: 'get_mandate',
  title: 'Collect a mandate',
  description:
    "See your person's decision on a request_mandate, and ask again while it is pending. Collect an approved mandate within 120 seconds, and pass it as mandate_jws to buy that quote.",
  input: z.object({ consent_id: idField('The consent_id from request_mandate.'), wait_seconds: waitSecondsField }),
  output,
  example: () => ({ consent_id: '<consent_id>' }),
  inputsFrom: { consent_id: 'request_mandate.consent_id' },
  authority: 'agent',
  safety: 'change',
  refusals: ['not_found', 'consent_mismatch'],
  command: ['consent_id', 'wait_seconds'],
  summarize: ({ status, mandate_jws }) =>
    mandate_jws ? `approved. Buy with mandate_jws=${mandate_jws}` : describeStatus(status),
  correlate: async ({ consent_id }, { read, sandbox }) =>
    (await read.consent.findUnique({ where: { id: consent_id, sandboxId: sandbox.id } }))?.correlationId,

  async handle({ consent_id, wait_seconds }, call) {
    const consent = await awaitDecision(call, consent_id, wait_seconds);
    if (consent.agentId !== WALLET_AGENT) {
      throw new Refusal('consent_mismatch', `This consent is not for a mandate: ${consent.humanReadable}`, {
        hint: 'Pass the consent_id from request_mandate.',
      });
    }
    return statusOf(consent, call.now()) === 'approved'
      ? call.conclude(async (unit) => answerFor(await collectMandate(unit, consent_id), unit.now))
      : answerFor(consent, call.now());
  },
});
