import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest } from '@/lib/base/refusal';
import { hashJson } from '@/lib/crypto/hash';
import { booleanField, choiceField, integerField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { chargeStranger } from '@/lib/kernel/stranger-quota';
import { DEAL_LIMITS, DEALS_PATH, dealFacts } from './deals';
import { acceptanceSpec, type Criteria, signed } from './documents';
import { LANGUAGES } from './language';
import { MAKING_A_DEAL } from './topics';

const STRANGER_QUOTA = {
  what: 'deals',
  perAddress: LIMITS.strangerDealsPerAddress,
  perSandbox: LIMITS.strangerDealsPerSandbox,
};

const askedCriteria = z.object({
  requiredItemCount: integerField('Exactly how many non-blank items must be delivered.', 1, DEAL_LIMITS.items),
  sourcesRequired: booleanField('Whether the delivery must cite sources.'),
  minSourceCount: integerField(
    'The fewest distinct http(s) sources. The default is 1 when sources are required, and otherwise 0.',
    0,
    DEAL_LIMITS.sources,
  ).optional(),
  outputLanguage: choiceField('The ISO 639-1 code of the language that the items must be in.', LANGUAGES),
});

function consistent({ minSourceCount: asked, ...rest }: z.output<typeof askedCriteria>): Criteria {
  const { sourcesRequired } = rest;
  const minSourceCount = asked ?? Number(sourcesRequired);
  if (sourcesRequired === minSourceCount > 0) return { ...rest, minSourceCount };
  throw invalidRequest(
    `criteria.minSourceCount is ${minSourceCount}, which contradicts criteria.sourcesRequired being ${sourcesRequired}.`,
    'Use true with a minSourceCount of 1 or more, or false with 0.',
  );
}

export const createDeal = defineOperation({
  name: 'create_deal',
  title: 'Create a deal',
  description:
    'Fix checkable acceptance criteria for a piece of work, and get them back signed. Give the dealId only to the provider, ' +
    'since whoever knows it can acknowledge and deliver. Needs no credential, and no money is involved.',
  input: z.object({ criteria: askedCriteria.describe('What a delivery must meet.') }),
  output: z.object({ dealId: z.string(), state: z.literal('AWAITING_ACCEPTANCE'), acceptanceSpec }),
  example: () => ({
    criteria: { requiredItemCount: 3, sourcesRequired: true, minSourceCount: 2, outputLanguage: 'en' },
  }),
  inputsFrom: { criteria: 'person' },
  authority: 'anyone',
  safety: 'create',
  effects: [MAKING_A_DEAL],
  command: [
    'criteria.requiredItemCount',
    'criteria.outputLanguage',
    'criteria.sourcesRequired',
    'criteria.minSourceCount',
  ],
  resource: { method: 'POST', path: DEALS_PATH },
  summarize: ({ dealId, acceptanceSpec: spec }) =>
    `Deal ${dealId} awaits the provider's acknowledgement. Its acceptanceSpecHash is ${spec.acceptanceSpecHash}.`,

  async handle(input, call) {
    const criteria = consistent(input.criteria);
    return call.conclude(async (unit) => {
      if (!call.caller?.vouched) await chargeStranger(unit, STRANGER_QUOTA);
      const dealId = call.newId('deal');
      const covered = {
        type: 'acceptance-spec' as const,
        dealId,
        sandbox: unit.sandbox.id,
        criteria,
        createdAt: unit.now.toISOString(),
      };
      const spec = { ...signed(call.keys, covered), acceptanceSpecHash: hashJson(covered) };
      const state = 'AWAITING_ACCEPTANCE';

      await unit.db.deal.create({
        data: {
          id: dealId,
          sandboxId: unit.sandbox.id,
          state,
          spec: JSON.stringify(spec),
          correlationId: unit.correlationId,
        },
      });
      unit.record('deal.created', {
        ...dealFacts(call, spec),
        required_item_count: criteria.requiredItemCount,
        min_source_count: criteria.minSourceCount,
        output_language: criteria.outputLanguage,
      });
      return { dealId, state, acceptanceSpec: spec };
    });
  },
});
