import { Refusal } from '@/lib/base/refusal';
import { defineOperation } from '@/lib/kernel/operation';
import { runChecks } from './checks';
import { advance, correlationOfDeal, DEALS_PATH, dealFacts, dealInput, findDeal } from './deals';
import { type Verification, verification } from './documents';
import { signed } from './signatures';
import { VERIFYING } from './topics';

export const getVerification = defineOperation({
  name: 'get_verification',
  title: 'Verify the delivery',
  description:
    "Check a deal's delivery against its signed criteria, and get the signed result with each check. Asking again gives the same result.",
  input: dealInput,
  output: verification,
  example: () => ({ dealId: '<dealId>' }),
  inputsFrom: { dealId: 'create_deal.dealId' },
  authority: 'anyone',
  safety: 'read',
  effects: VERIFYING,
  refusals: ['INVALID_DEAL', 'NOT_DELIVERED'],
  command: ['dealId'],
  resource: { method: 'GET', path: `${DEALS_PATH}/:dealId/verification` },
  summarize: ({ finalResult, settlementStatus, checks }) =>
    [
      `${finalResult}: ${settlementStatus} for settlement.`,
      ...checks
        .filter(({ passed }) => !passed)
        .map(({ name, expected, actual }) => `${name} expected ${expected} but found ${actual}.`),
    ].join(' '),
  correlate: correlationOfDeal,

  async handle({ dealId }, call) {
    const deal = await findDeal(call, call.read, dealId);
    const { spec, delivery } = deal;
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
      if (
        !(await advance(unit, deal, { from: 'DELIVERED', to: result.finalResult, column: 'verification', document }))
      ) {
        return verification.parse((await findDeal(call, unit.db, dealId)).verification);
      }
      unit.record('deal.verified', { ...dealFacts(call, spec), result: result.finalResult, failed_checks: failed });
      return document;
    });
  },
});
