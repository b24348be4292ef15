import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { linksFor } from '@/lib/base/links';
import { booleanField, instantField, integerField } from '@/lib/kernel/input/fields';
import { commitRecorded } from '@/lib/ledger/append';
import { settleWaiting } from '@/lib/payments/waiting';
import { createSignInLink } from '@/lib/sandbox/people';
import {
  advanceClock,
  changeSettings,
  createSandbox,
  OPERATOR,
  removeSandbox,
  requireSettled,
  sandboxSettings,
  settingsOf,
} from '@/lib/sandbox/sandboxes';
import { namedOwnerAction, operatorAction, ownerAction } from './action';

const MAX_SEARCHES = 1_000_000_000;
const SEED_RULE = 'must be a whole number, or a string of at most 64 characters';

const settingsFields = {
  strict: booleanField('Refuse untidy input instead of repairing it.').optional(),
  anonymous_searches: z
    .object({
      day: integerField('Searches a day for each address.', 0, MAX_SEARCHES).optional(),
      month: integerField('Searches a month for each address.', 0, MAX_SEARCHES).optional(),
    })
    .optional(),
};

export const sandboxActions = {
  'POST /sandboxes': operatorAction({
    summary: 'Create a sandbox',
    status: 201,
    input: z.object({
      seed: z
        .union([z.int(SEED_RULE), z.string().max(64, SEED_RULE)], SEED_RULE)
        .describe('The same seed and date give the same fixtures.')
        .optional(),
      now: instantField('What its clock starts at.').optional(),
      frozen: booleanField('Whether its clock moves only when told.').optional(),
      ...settingsFields,
    }),
    output: z.object({
      id: z.string(),
      base_url: z.string(),
      card_url: z.string(),
      owner_key: z.string().describe('It controls this sandbox, and is shown only now.'),
    }),
    example: { seed: 7, now: '2027-01-01T09:00:00Z', frozen: true },
    async handle({ core, links }, { now, ...wanted }) {
      const [id, ownerKey] = [core.newId('sbx'), core.newId('owner')];
      const asked = { ...wanted, id, ownerId: OPERATOR, ownerKey, now: now ? new Date(now) : undefined };
      await core.store.commitShared((shared) => createSandbox(core, shared, asked));
      const own = linksFor(links.origin, id);
      return { id, base_url: own.base, card_url: own.to('/.well-known/agent-card.json'), owner_key: ownerKey };
    },
  }),
  'DELETE /sandboxes/:id': namedOwnerAction({
    summary: 'Remove a sandbox whole',
    output: z.object({ id: z.string(), removed: z.boolean() }),
    async handle({ core, id }) {
      await removeSandbox(core, id, core.stopping);
      return { id, removed: true };
    },
  }),
  'GET /settings': ownerAction({
    summary: "Read the sandbox's settings",
    output: sandboxSettings.extend({ seed: z.string(), frozen: z.boolean() }),
    handle: async ({ sandbox }) => ({ ...settingsOf(sandbox), seed: sandbox.seed, frozen: sandbox.frozen }),
  }),
  'PATCH /settings': ownerAction({
    summary: "Change the sandbox's settings",
    input: z.object(settingsFields),
    output: sandboxSettings,
    example: { strict: true, anonymous_searches: { day: 10, month: 60 } },
    handle: ({ core, sandbox }, change) => commitRecorded(core, sandbox.id, (unit) => changeSettings(unit, change)),
  }),
  'POST /clock': ownerAction({
    summary: "Move the sandbox's clock forward",
    input: z.object({
      advance_seconds: integerField('How far. The clock never goes back.', 0, LIMITS.lifetimeSeconds),
    }),
    output: z.object({ now: z.iso.datetime() }),
    example: { advance_seconds: 600 },
    async handle({ core, commerce, sandbox }, { advance_seconds }) {
      const now = await commitRecorded(core, sandbox.id, (unit) => advanceClock(unit, advance_seconds));
      await settleWaiting(core, commerce, sandbox.id);
      return { now: now.toISOString() };
    },
  }),
  'POST /reset': ownerAction({
    summary: 'Restore fixtures and search allowances. The ledger is kept',
    output: z.object({ reset: z.boolean(), evidence: z.object({ seq: z.int(), hash: z.string() }) }),
    handle: ({ core, services, sandbox }) =>
      commitRecorded(core, sandbox.id, async (unit) => {
        await requireSettled(unit);
        await unit.updateSandbox({ market: null });
        for (const service of services) await service.reset?.(unit);
        return { reset: true, evidence: unit.record('sandbox.reset', {}) };
      }),
  }),
  'POST /sign-in-links': operatorAction({
    summary: 'Make a one-time sign-in link for the operator',
    status: 201,
    output: z.object({ url: z.string() }),
    handle: async ({ core, links }) => ({ url: await createSignInLink(core, links.origin) }),
  }),
  'GET /over-limit': operatorAction({
    summary: 'Count the requests that this instance has refused for passing a limit',
    output: z.object({ counts: z.record(z.string(), z.int()).describe('By refusal code.') }),
    handle: async ({ overLimitCounts }) => ({ counts: overLimitCounts() }),
  }),
};
