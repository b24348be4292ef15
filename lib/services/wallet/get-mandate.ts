import { z } from 'zod';
import { describeStatus, ownConsent } from '@/lib/authority/consent/request';
import { spendApproval, storeResult } from '@/lib/authority/consent/spend';
import { statusOf } from '@/lib/authority/consent/view';
import { issueWalletMandate } from '@/lib/authority/delegated-mandate';
import { Refusal } from '@/lib/base/refusal';
import type { ConsentRow } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import type { Unit } from '@/lib/ledger/append';
import { type MandateWanted, WALLET_AGENT } from './request-mandate';

const output = z.object({
  status: z.enum(['pending', 'approved', 'denied', 'expired']),
  mandate_jws: z
    .string()
    .describe('Once approved. Pass it to create_checkout as mandate_jws, or to book or modify as mandateJws.')
    .optional(),
});

type Output = z.output<typeof output>;

function answerFor(consent: ConsentRow, now: Date): Output {
  const status = statusOf(consent, now);
  return status === 'used'
    ? { status: 'approved', mandate_jws: JSON.parse(consent.result ?? 'null') as string }
    : { status };
}

async function collect(call: Call, unit: Unit, id: string): Promise<Output> {
  const consent = await unit.db.consent.findUniqueOrThrow({ where: { id } });
  if (statusOf(consent, unit.now) !== 'approved') return answerFor(consent, unit.now);
  await spendApproval(call, unit, consent);
  const wanted = JSON.parse(consent.parameters) as MandateWanted;
  const jws = await issueWalletMandate(call, unit, {
    sub: consent.actorName,
    client_id: call.caller?.oauthClient,
    aud: wanted.merchant_id,
    cap_minor: wanted.total_minor,
    currency: wanted.currency,
    quote_hash: wanted.quote_hash,
    cnf: wanted.key_thumbprint === undefined ? undefined : { jkt: wanted.key_thumbprint },
  });
  await storeResult(unit, id, jws);
  return { status: 'approved', mandate_jws: jws };
}

export const getMandate: Operation = defineOperation({
  name: 'get_mandate',
  title: 'Collect a mandate',
  description:
    'See whether your person has decided on a request_mandate, and once they approve, collect the mandate within 120 seconds. It is ' +
    'always the same one, buys only that quote, and works only for you. While it is pending, ask again every second or two.',
  input: z.object({ consent_id: idField('The consent_id from request_mandate.') }),
  output,
  example: () => ({ consent_id: '<consent_id>' }),
  inputsFrom: { consent_id: 'request_mandate.consent_id' },
  authority: 'agent',
  effect: 'change',
  refusals: ['not_found', 'consent_mismatch'],
  command: ['consent_id'],
  summarize: ({ status, mandate_jws }) =>
    mandate_jws ? `approved. Buy with mandate_jws=${mandate_jws}` : describeStatus(status),
  correlate: async ({ consent_id }, { read, sandbox }) =>
    (await read.consent.findUnique({ where: { id: consent_id, sandboxId: sandbox.id } }))?.correlationId,

  async handle({ consent_id }, call) {
    const consent = await ownConsent(call, consent_id);
    if (consent.agentId !== WALLET_AGENT) {
      throw new Refusal('consent_mismatch', `This consent is not for a mandate: ${consent.humanReadable}`, {
        hint: 'Pass the consent_id from request_mandate.',
      });
    }
    return statusOf(consent, call.now()) === 'approved'
      ? call.conclude((unit) => collect(call, unit, consent_id))
      : answerFor(consent, call.now());
  },
});
