import { z } from 'zod';
import { Refusal } from '@/lib/base/refusal';
import { defineOperation } from '@/lib/kernel/operation';
import { runChecks } from './checks';
import { advance, DEALS_PATH, dealFacts, findDeal, ON_A_DEAL } from './deals';
import { acceptanceSpec, ack, DEAL_STATES, delivery, signed, type Verification, verification } from './documents';
import { READING_A_DEAL, VERIFYING } from './topics';

const output = z.object({
  dealId: z.string(),
  state: z.enum(DEAL_STATES).describe('DELIVERED becomes PASS or FAIL when the verification is first asked for.'),
  acceptanceSpec,
  ack: ack.optional(),
  delivery: delivery.optional(),
  correlationId: z.string().describe("Finds this deal's entries in the ledger."),
});

export const getDeal = defineOperation({
  ...ON_A_DEAL,
  name: 'get_deal',
  title: 'Read a deal',
  description:
    "Read a deal's state, its signed criteria with their acceptanceSpecHash, and its delivery if there is one.",
  output,
  safety: 'read',
  effects: [READING_A_DEAL],
  refusals: ['INVALID_DEAL'],
  resource: { method: 'GET', path: `${DEALS_PATH}/:dealId` },
  summarize: ({ state, acceptanceSpec: spec }) =>
    `The deal is ${state}. Its criteria are ${JSON.stringify(spec.criteria)}, and its acceptanceSpecHash is ${spec.acceptanceSpecHash}.`,

  async handle({ dealId }, call) {
    const { verification: _, ...deal } = await findDeal(call, call.read, dealId);
    return { ...deal, correlationId: call.correlationId };
  },
});

export const getVerification = defineOperation({
  ...ON_A_DEAL,
  name: 'get_verification',
  title: 'Verify the delivery',
  description:
    "Check a deal's delivery against its signed criteria, and get the signed result with each check. Asking again gives the same result.",
  output: verification,
  safety: 'read',
  effects: [VERIFYING],
  refusals: ['INVALID_DEAL', 'NOT_DELIVERED'],
  resource: { method: 'GET', path: `${DEALS_PATH}/:dealId/verification` },
  summarize: ({ finalResult, settlementStatus, checks }) =>
    [
      `${finalResult}: ${settlementStatus} for settlement.`,
      ...checks
        .filter(({ passed }) => !passed)
        .map(({ name, expected, actual }) => `${name} expected ${expected} but found ${actual}.`),
    ].join(' '),

  async handle({ dealId }, call) {
    const deal = await findDeal(call, call.read, dealId);
    const { acceptanceSpec: spec, delivery } = deal;
    if (deal.verification) return deal.verification;
    if (!delivery) throw new Refusal('NOT_DELIVERED', `The deal is ${deal.state} and has no delivery.`);

    const checks = await runChecks(call.keys, spec, delivery);
    const failed = checks.filter(({ passed }) => !passed).map(({ name }) => name);
    return call.conclude(async (unit) => {
      const result: Omit<Verification, 'signature'> = {
        type: 'verification-result',
        dealId,
        sandbox: unit.sandbox.id,
        acceptanceSpecHash: spec.acceptanceSpecHash,
        deliveryHash: delivery.deliveryHash,
        finalResult: failed.length === 0 ? 'PASS' : 'FAIL',
        checks,
        settlementStatus: failed.length === 0 ? 'ELIGIBLE' : 'NOT ELIGIBLE',
        verifiedAt: unit.now.toISOString(),
      };
      const document = signed(call.keys, result);
      const step = { from: 'DELIVERED', to: result.finalResult, column: 'verification', document } as const;
      if (!(await advance(unit, deal, step)))
        return verification.parse((await findDeal(call, unit.db, dealId)).verification);
      unit.record('deal.verified', { ...dealFacts(call, spec), result: result.finalResult, failed_checks: failed });
      return document;
    });
  },
});
