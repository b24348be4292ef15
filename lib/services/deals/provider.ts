import { z } from 'zod';
import { quoted, Refusal } from '@/lib/base/refusal';
import { hashJson } from '@/lib/crypto/hash';
import { booleanField, choiceField, idField, verbatimField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { advance, DEAL_LIMITS, DEALS_PATH, type Deal, dealFacts, dealInput, findDeal, ON_A_DEAL } from './deals';
import { ack, signed } from './documents';
import { ANSWERING_A_DEAL, DELIVERING, EXAMPLE_SOURCES } from './topics';

const EXTENSION = 'experimental: outside the ADP v0.1.1 core';

export const acknowledgeDeal = defineOperation({
  ...ON_A_DEAL,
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
  safety: 'change',
  effects: [ANSWERING_A_DEAL],
  refusals: ['INVALID_DEAL', 'ACK_CONFLICT'],
  command: ['dealId', 'party', 'accepted'],
  resource: { method: 'POST', path: `${DEALS_PATH}/:dealId/ack` },
  summarize: ({ dealState }) => `The deal is ${dealState}.`,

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
        acceptanceSpecHash: deal.acceptanceSpec.acceptanceSpecHash,
        party,
        accepted,
        acknowledgedAt: unit.now.toISOString(),
      });
      if (!(await advance(unit, deal, { from: 'AWAITING_ACCEPTANCE', to: dealState, column: 'ack', document }))) {
        throw new Refusal('ACK_CONFLICT', `The provider has already ${accepted ? 'declined' : 'accepted'} this deal.`);
      }
      unit.record('deal.acknowledged', { ...dealFacts(call, deal.acceptanceSpec), accepted });
      return { ok: true, ack: document, dealState };
    }),
});

const source = z.object({
  name: verbatimField('What the source is called.', DEAL_LIMITS.sourceNameLength),
  url: verbatimField('Its http(s) address. It is never fetched.', DEAL_LIMITS.urlLength),
});

function whyRejected({ state }: Deal): string {
  if (state === 'AWAITING_ACCEPTANCE') return 'The provider has not acknowledged this deal yet.';
  return state === 'DECLINED' ? 'The provider declined this deal.' : 'This deal already has a different delivery.';
}

export const submitDelivery = defineOperation({
  ...ON_A_DEAL,
  name: 'submit_delivery',
  title: 'Deliver the work',
  description:
    'As the provider, deliver the items and sources for a deal that you have accepted. A deal takes one delivery, and one that ' +
    'misses the criteria is stored and then fails verification, so check it first. Repeating the same delivery is safe.',
  input: dealInput.extend({
    acceptanceSpecHash: idField("The hash in the deal's acceptanceSpec, to show which criteria you worked to."),
    items: z
      .array(verbatimField('One item of the work.', DEAL_LIMITS.itemLength))
      .max(DEAL_LIMITS.items)
      .describe('The work, one string for each item.'),
    sources: z
      .array(source)
      .max(DEAL_LIMITS.sources)
      .describe('Where the items come from. The default is none.')
      .default([]),
  }),
  output: z.object({ dealId: z.string(), state: z.literal('DELIVERED'), deliveryHash: z.string() }),
  example: () => ({
    dealId: '<dealId>',
    acceptanceSpecHash: '<acceptanceSpecHash>',
    items: ['item 1', 'item 2', 'item 3'],
    sources: EXAMPLE_SOURCES,
  }),
  inputsFrom: {
    dealId: 'create_deal.dealId',
    acceptanceSpecHash: 'get_deal.acceptanceSpec.acceptanceSpecHash',
    items: 'person',
  },
  safety: 'change',
  effects: [DELIVERING],
  refusals: ['INVALID_DEAL', 'TAMPER_DETECTED', 'DELIVERY_REJECTED'],
  command: ['dealId', 'acceptanceSpecHash', 'items', 'sources'],
  resource: { method: 'POST', path: `${DEALS_PATH}/:dealId/delivery` },
  summarize: ({ dealId, deliveryHash }) =>
    `Delivered, with the hash ${deliveryHash}. See the result with: get_verification ${dealId}`,

  handle: ({ dealId, ...work }, call) =>
    call.conclude(async (unit) => {
      const deal = await findDeal(call, unit.db, dealId);
      if (work.acceptanceSpecHash !== deal.acceptanceSpec.acceptanceSpecHash) {
        throw new Refusal(
          'TAMPER_DETECTED',
          `acceptanceSpecHash is ${quoted(work.acceptanceSpecHash)}, which is not the hash of this deal's signed spec.`,
        );
      }
      const deliveryHash = hashJson(work);
      const answer = { dealId, state: 'DELIVERED' as const, deliveryHash };
      if (deal.delivery?.deliveryHash === deliveryHash) return answer;

      const document = { ...work, deliveryHash, deliveredAt: unit.now.toISOString() };
      if (!(await advance(unit, deal, { from: 'ACCEPTED', to: 'DELIVERED', column: 'delivery', document }))) {
        throw new Refusal('DELIVERY_REJECTED', whyRejected(deal));
      }
      unit.record('deal.delivered', {
        ...dealFacts(call, deal.acceptanceSpec),
        delivery: call.vault.keyedHash('delivery', deliveryHash),
        item_count: work.items.length,
        source_count: work.sources.length,
      });
      return answer;
    }),
});
