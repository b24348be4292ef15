import { z } from 'zod';
import { defineOperation } from '@/lib/kernel/operation';
import { correlationOfDeal, DEALS_PATH, dealInput, findDeal } from './deals';
import { acceptanceSpec, ack, DEAL_STATES, delivery } from './documents';
import { READING_A_DEAL } from './topics';

const output = z.object({
  dealId: z.string(),
  state: z.enum(DEAL_STATES).describe('DELIVERED becomes PASS or FAIL when the verification is first asked for.'),
  acceptanceSpec,
  ack: ack.optional(),
  delivery: delivery.optional(),
  correlationId: z.string().describe("Finds this deal's entries in the ledger."),
});

export const getDeal = defineOperation({
  name: 'get_deal',
  title: 'Read a deal',
  description:
    "Read a deal's state, its signed criteria with their acceptanceSpecHash, and its delivery if there is one.",
  input: dealInput,
  output,
  example: () => ({ dealId: '<dealId>' }),
  inputsFrom: { dealId: 'create_deal.dealId' },
  authority: 'anyone',
  safety: 'read',
  effects: READING_A_DEAL,
  refusals: ['INVALID_DEAL'],
  command: ['dealId'],
  resource: { method: 'GET', path: `${DEALS_PATH}/:dealId` },
  summarize: ({ state, acceptanceSpec: spec }) =>
    `The deal is ${state}. Its criteria are ${JSON.stringify(spec.criteria)}, and its acceptanceSpecHash is ${spec.acceptanceSpecHash}.`,
  correlate: correlationOfDeal,

  async handle({ dealId }, call) {
    const deal = await findDeal(call, call.read, dealId);
    return {
      dealId,
      state: deal.state,
      acceptanceSpec: deal.spec,
      ack: deal.ack,
      delivery: deal.delivery,
      correlationId: call.correlationId,
    };
  },
});
