import { z } from 'zod';
import { Refusal } from '@/lib/base/refusal';
import { booleanField, choiceField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { advance, correlationOfDeal, DEALS_PATH, dealFacts, dealInput, findDeal } from './deals';
import { ack } from './documents';
import { signed } from './signatures';
import { ANSWERING_A_DEAL } from './topics';

const EXTENSION = 'experimental: outside the ADP v0.1.1 core';

export const acknowledgeDeal = defineOperation({
  name: 'acknowledge_deal',
  title: 'Accept or decline a deal',
  description:
    "As the provider, accept or decline a deal's criteria. The answer is final, and a deal must be accepted before it takes " +
    'a delivery. This step is an experimental extension outside the ADP v0.1.1 core.',
  input: dealInput.extend({
    party: choiceField('Who is answering. Only the provider does.', ['provider']),
    accepted: booleanField('True to accept the criteria, false to decline them.'),
  }),
  output: z.object({ ok: z.literal(true), ack, dealState: z.enum(['ACCEPTED', 'DECLINED']) }),
  example: () => ({ dealId: '<dealId>', party: 'provider', accepted: true }),
  inputsFrom: { dealId: 'create_deal.dealId', party: 'person', accepted: 'person' },
  authority: 'anyone',
  safety: 'change',
  effects: ANSWERING_A_DEAL,
  refusals: ['INVALID_DEAL', 'ACK_CONFLICT'],
  command: ['dealId', 'party', 'accepted'],
  resource: { method: 'POST', path: `${DEALS_PATH}/:dealId/ack` },
  summarize: ({ dealState }) => `The deal is ${dealState}.`,
  correlate: correlationOfDeal,

  handle: ({ dealId, party, accepted }, call) =>
    call.conclude(async (unit) => {
      const deal = await findDeal(call, unit.db, dealId);
      const dealState = accepted ? 'ACCEPTED' : 'DECLINED';
      if (deal.ack?.accepted === accepted) return { ok: true, ack: deal.ack, dealState };

      const document = signed(call.keys, {
        type: 'provider-ack' as const,
        extension: EXTENSION,
        dealId,
        sandbox: unit.sandbox.id,
        acceptanceSpecHash: deal.spec.acceptanceSpecHash,
        party,
        accepted,
        acknowledgedAt: unit.now.toISOString(),
      });
      if (!(await advance(unit, deal, { from: 'AWAITING_ACCEPTANCE', to: dealState, column: 'ack', document }))) {
        throw new Refusal('ACK_CONFLICT', `The provider has already ${accepted ? 'declined' : 'accepted'} this deal.`);
      }
      unit.record('deal.acknowledged', { ...dealFacts(call, deal.spec), accepted });
      return { ok: true, ack: document, dealState };
    }),
});
