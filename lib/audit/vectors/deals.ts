import { type Answer, at } from '@/lib/audit/http';
import type { Stage } from '@/lib/audit/stage';
import { type Expectation, refused, succeeds, type Vector, vector } from '@/lib/audit/vector';

const CRITERIA = { requiredItemCount: 3, sourcesRequired: true, minSourceCount: 2, outputLanguage: 'en' };
const ITEMS = ['item 1', 'item 2', 'item 3'];
const SOURCES = ['a', 'b'].map((name) => ({ name, url: `https://example.com/${name}` }));

interface Deal {
  dealId: unknown;
  acceptanceSpecHash: unknown;
}

async function open(stage: Stage, accepted?: boolean): Promise<Deal> {
  const deal = await stage.prepare('deals', 'create_deal', { criteria: CRITERIA });
  const dealId = at(deal, 'dealId');
  if (accepted !== undefined) await stage.prepare('deals', 'acknowledge_deal', { dealId, party: 'provider', accepted });
  return { dealId, acceptanceSpecHash: at(deal, 'acceptanceSpec.acceptanceSpecHash') };
}

function deliver(stage: Stage, deal: Deal, items = ITEMS): Promise<Answer> {
  return stage.attempt('deals', 'submit_delivery', { ...deal, items, sources: SOURCES });
}

const verifying = (items: string[]) => async (stage: Stage) => {
  const deal = await open(stage, true);
  await deliver(stage, deal, items);
  return stage.attempt('deals', 'get_verification', { dealId: deal.dealId });
};

const VERIFIED = { 'deal.delivered': 1, 'deal.verified': 1 };
const undelivered = (status: number, code: string): Expectation => refused(status, code, null, { 'deal.delivered': 0 });

export const dealVectors: Vector[] = [
  vector(
    'P-16',
    'A delivery that meets its criteria passes',
    succeeds(VERIFIED, { finalResult: 'PASS' }),
    verifying(ITEMS),
  ),
  vector(
    'P-17',
    'One with an item missing is stored, and fails',
    succeeds(VERIFIED, { finalResult: 'FAIL' }),
    verifying(ITEMS.slice(1)),
  ),

  vector('R-49', 'An altered deal id', undelivered(404, 'INVALID_DEAL'), async (stage) => {
    const deal = await open(stage, true);
    return deliver(stage, { ...deal, dealId: `${deal.dealId}0` });
  }),
  vector('R-50', "Another deal's hash", undelivered(409, 'TAMPER_DETECTED'), async (stage) =>
    deliver(stage, { ...(await open(stage, true)), acceptanceSpecHash: (await open(stage)).acceptanceSpecHash }),
  ),
  vector('R-51', 'A delivery with no acknowledgement', undelivered(409, 'DELIVERY_REJECTED'), async (stage) =>
    deliver(stage, await open(stage)),
  ),
  vector(
    'R-52',
    'A second, different delivery',
    refused(409, 'DELIVERY_REJECTED', null, { 'deal.delivered': 1 }),
    async (stage) => {
      const deal = await open(stage, true);
      await deliver(stage, deal);
      return deliver(stage, deal, ITEMS.toReversed());
    },
  ),
  vector('R-53', 'Accepting after declining', undelivered(409, 'ACK_CONFLICT'), async (stage) =>
    stage.attempt('deals', 'acknowledge_deal', {
      dealId: (await open(stage, false)).dealId,
      party: 'provider',
      accepted: true,
    }),
  ),
  vector('R-54', 'Verification before a delivery', undelivered(409, 'NOT_DELIVERED'), async (stage) =>
    stage.attempt('deals', 'get_verification', { dealId: (await open(stage, true)).dealId }),
  ),
];
