import { z } from 'zod';
import { cardSchema, issueCard } from '@/lib/authority/cards';
import {
  findMandate,
  issueMandate,
  MANDATE_STATUSES,
  mandatesThatAre,
  mandateToken,
  mandateView,
  revokeMandate,
  viewMandate,
} from '@/lib/authority/mandates';
import {
  findToken,
  issuedToken,
  issueToken,
  revokeToken,
  TOKEN_STATUSES,
  tokensThatAre,
  tokenView,
  viewToken,
} from '@/lib/authority/tokens';
import { LIMITS } from '@/lib/base/limits';
import {
  choiceField,
  currencyField,
  idField,
  integerField,
  minorUnitsField,
  nameField,
} from '@/lib/kernel/input/fields';
import { newestFirst, nextField, pageFields, pageOf } from '@/lib/kernel/paging';
import { ownerAction } from './action';

export const subject = nameField(
  'The name of the agent. It appears in the public ledger. The default is "agent".',
  LIMITS.subjectLength,
).default('agent');

const expiresIn = (seconds: number): z.ZodDefault<z.ZodInt> =>
  integerField(`Seconds, by the sandbox's clock. The default is ${seconds}.`, 1, LIMITS.lifetimeSeconds).default(
    seconds,
  );

const idempotency_key = nameField(
  'Any text. The same request with the same key is answered again, and issues nothing more.',
  LIMITS.idLength,
).optional();

export const budgetFields = {
  cap_minor: minorUnitsField('The most that all its purchases may cost together, in minor units.'),
  currency: currencyField('The only currency that it pays in.'),
  expires_in: expiresIn(3600),
  max_uses: integerField('How many purchases it allows. The default is 1.', 1, LIMITS.mandateUses).default(1),
  idempotency_key,
};

export const merchantsField = z
  .array(idField('A merchant id.'))
  .min(1)
  .max(LIMITS.mandateMerchants)
  .describe('The sellers that it allows. The default is any.')
  .optional();

const listFields = <Status extends string>(statuses: readonly Status[]) =>
  z.object({
    ...pageFields,
    status: choiceField('Only those in this state.', statuses).optional(),
    subject: nameField('Only those of the agent with exactly this name.', LIMITS.subjectLength).optional(),
  });

export const credentialActions = {
  'POST /tokens': ownerAction({
    summary: 'Issue an agent token with no spending power',
    status: 201,
    input: z.object({ subject, expires_in: expiresIn(30 * 86_400), idempotency_key }),
    output: issuedToken,
    example: { subject: 'agent', expires_in: 3600 },
    handle: ({ core, sandbox }, terms) => issueToken(core, sandbox.id, terms),
  }),
  'GET /tokens': ownerAction({
    summary: 'List agent tokens, newest first',
    input: listFields(TOKEN_STATUSES),
    output: z.object({ tokens: z.array(tokenView), next: nextField }),
    async handle({ core, sandbox, now }, { limit, before, status, subject }) {
      const where = { sandboxId: sandbox.id, seq: { lt: before }, subject, ...(status && tokensThatAre(status, now)) };
      const found = await core.store.read.token.findMany({ where, ...newestFirst(limit) });
      const { rows, next } = pageOf(found, limit, 'seq');
      return { tokens: rows.map((row) => viewToken(row, now)), next };
    },
  }),
  'GET /tokens/:id': ownerAction({
    summary: "Read an agent token's status",
    output: tokenView,
    handle: async ({ core, sandbox, id, now }) => viewToken(await findToken(core.store.read, sandbox.id, id), now),
  }),
  'DELETE /tokens/:id': ownerAction({
    summary: 'Revoke an agent token',
    output: tokenView,
    handle: ({ core, sandbox, id }) => revokeToken(core, sandbox.id, id),
  }),
  'POST /mandates': ownerAction({
    summary: 'Issue a mandate',
    status: 201,
    input: z.object({
      ...budgetFields,
      subject,
      merchants: merchantsField,
    }),
    output: issuedToken.extend({ card: cardSchema }),
    example: { cap_minor: 30000, currency: 'EUR' },
    async handle({ core, sandbox }, terms) {
      const issued = await issueMandate(core, sandbox.id, terms);
      return { ...issued, card: await issueCard(core, sandbox.id, issued.id) };
    },
  }),
  'GET /mandates': ownerAction({
    summary: 'List mandates, newest first',
    input: listFields(MANDATE_STATUSES),
    output: z.object({ mandates: z.array(mandateView), next: nextField }),
    async handle({ core, sandbox, now }, { limit, before, status, subject }) {
      const where = {
        sandboxId: sandbox.id,
        seq: { lt: before },
        subject,
        ...(status && mandatesThatAre(status, now)),
      };
      const found = await core.store.read.mandate.findMany({ where, ...newestFirst(limit) });
      const { rows, next } = pageOf(found, limit, 'seq');
      return { mandates: rows.map((row) => viewMandate(row, now)), next };
    },
  }),
  'GET /mandates/:id': ownerAction({
    summary: "Read a mandate's status and budget",
    output: mandateView,
    handle: async ({ core, sandbox, id, now }) => viewMandate(await findMandate(core.store.read, sandbox.id, id), now),
  }),
  'GET /mandates/:id/token': ownerAction({
    summary: "Get another copy of a mandate's token. All copies share one budget",
    output: issuedToken,
    handle: async ({ core, sandbox, id }) =>
      mandateToken(core.keys, await findMandate(core.store.read, sandbox.id, id)),
  }),
  'DELETE /mandates/:id': ownerAction({
    summary: 'Revoke a mandate',
    output: mandateView,
    handle: ({ core, sandbox, id }) => revokeMandate(core, sandbox.id, id),
  }),
};
