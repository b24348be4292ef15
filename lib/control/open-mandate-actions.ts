import { z } from 'zod';
import type { Merchant } from '@/lib/authority/ap2/content';
import { copyOfOpenMandate, issueOpenMandate } from '@/lib/authority/ap2/issue';
import { findMandate } from '@/lib/authority/mandates';
import { readPublicJwk } from '@/lib/authority/outside-keys';
import { invalidRequest, quoted } from '@/lib/base/refusal';
import { minorUnitsField } from '@/lib/kernel/input/fields';
import type { Service } from '@/lib/kernel/operation';
import { ownerAction } from './action';
import { budgetFields, merchantsField, subject } from './credential-actions';

const openMandate = z.object({ id: z.string(), checkout_mandate: z.string(), payment_mandate: z.string() });

function sellerNamed(services: readonly Service[], id: string): Merchant {
  const seller = services.find(({ merchantId }) => merchantId === id);
  if (seller) return { id, name: seller.name };
  throw invalidRequest(
    `merchants has ${quoted(id)}, which is no seller's merchant id.`,
    `Use ${services.flatMap(({ merchantId }) => merchantId ?? []).join(', ')}.`,
  );
}

export const openMandateActions = {
  'POST /open-mandates': ownerAction({
    summary:
      "Issue open AP2 checkout and payment mandates to an agent's key. They are listed and revoked as one mandate",
    status: 201,
    input: z.object({
      ...budgetFields,
      subject,
      agent_key: z.unknown().describe("The agent's public P-256 or Ed25519 JWK."),
      max_each_minor: minorUnitsField('The most that one purchase may cost. The default is the cap.').optional(),
      merchants: merchantsField,
    }),
    output: openMandate,
    async handle({ core, sandbox, services }, { agent_key, merchants, ...terms }) {
      const key = readPublicJwk(agent_key);
      if (!key) {
        throw invalidRequest(
          'agent_key must be a public P-256 or Ed25519 JWK, with no private part (d).',
          'For example: {"kty":"EC","crv":"P-256","x":"...","y":"..."}',
        );
      }
      const sellers = merchants && [...new Set(merchants)].map((id) => sellerNamed(services, id));
      return issueOpenMandate(core, sandbox.id, { ...terms, key, merchants: sellers });
    },
  }),
  'GET /open-mandates/:id': ownerAction({
    summary: 'Get another copy of an open mandate',
    output: openMandate,
    handle: async ({ core, sandbox, id }) => copyOfOpenMandate(await findMandate(core.store.read, sandbox.id, id)),
  }),
};
