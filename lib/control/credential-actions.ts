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
import { defineAction } from './action';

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

const ofSubject = nameField('Only those of the agent with exactly this name.', LIMITS.subjectLength).optional();

export const credentialActions = [
  defineAction({
    method: 'POST',
    path: '/tokens',
    summary: 'Issue an agent token with no spending power',
    access: 'owner',
    status: 201,
    input: z.object({ subject, expires_in: expiresIn(30 * 86_400), idempotency_key }),
    output: issuedToken,
    example: { subject: 'agent', expires_in: 3600 },
    handle: ({ core, sandbox }, terms) => issueToken(core, sandbox.id, terms),
  }),
  defineAction({
    method: 'GET',
    path: '/tokens',
    summary: 'List agent tokens, newest first',
    access: 'owner',
    input: z.object({
      ...pageFields,
      status: choiceField('Only those in this state.', TOKEN_STATUSES).optional(),
      subject: ofSubject,
    }),
    output: z.object({ tokens: z.array(tokenView), next: nextField }),
    async handle({ core, sandbox, now }, { limit, before, status, subject }) {
      const where = { sandboxId: sandbox.id, seq: { lt: before }, subject, ...(status && tokensThatAre(status, now)) };
      const found = await core.store.read.token.findMany({ where, ...newestFirst(limit) });
      const { rows, next } = pageOf(found, limit, 'seq');
      return { tokens: rows.map((row) => viewToken(row, now)), next };
    },
  }),
  defineAction({
    method: 'GET',
    path: '/tokens/:id',
    summary: "Read an agent token's status",
    access: 'owner',
    output: tokenView,
    handle: async ({ core, sandbox, id, now }) => viewToken(await findToken(core.store.read, sandbox.id, id), now),
  }),
  defineAction({
    method: 'DELETE',
    path: '/tokens/:id',
    summary: 'Revoke an agent token',
    access: 'owner',
    output: tokenView,
    handle: ({ core, sandbox, id }) => revokeToken(core, sandbox.id, id),
  }),
  defineAction({
    method: 'POST',
    path: '/mandates',
    summary: 'Issue a mandate',
    access: 'owner',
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
  defineAction({
    method: 'GET',
    path: '/mandates',
    summary: 'List mandates, newest first',
    access: 'owner',
    input: z.object({
      ...pageFields,
      status: choiceField('Only those in this state.', MANDATE_STATUSES).optional(),
      subject: ofSubject,
    }),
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
  defineAction({
    method: 'GET',
    path: '/mandates/:id',
    summary: "Read a mandate's status and budget",
    access: 'owner',
    output: mandateView,
    handle: async ({ core, sandbox, id, now }) => viewMandate(await findMandate(core.store.read, sandbox.id, id), now),
  }),
  defineAction({
    method: 'GET',
    path: '/mandates/:id/token',
    summary: "Get another copy of a mandate's token. All copies share one budget",
    access: 'owner',
    output: issuedToken,
    handle: async ({ core, sandbox, id }) =>
      mandateToken(core.keys, await findMandate(core.store.read, sandbox.id, id)),
  }),
  defineAction({
    method: 'DELETE',
    path: '/mandates/:id',
    summary: 'Revoke a mandate',
    access: 'owner',
    output: mandateView,
    handle: ({ core, sandbox, id }) => revokeMandate(core, sandbox.id, id),
  }),
];
