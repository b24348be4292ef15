import { z } from 'zod';
import { addSeconds, sandboxTime } from '@/lib/base/clock';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, Refusal } from '@/lib/base/refusal';
import { sha256Hex } from '@/lib/crypto/hash';
import { REMOVED, type SandboxScope, type SharedScope, sandboxGone } from '@/lib/db/batch';
import type { Reader, SandboxRow } from '@/lib/db/client';
import { type Core, UnitOfWork } from '@/lib/ledger/append';
import { GENESIS_HASH } from '@/lib/ledger/entry';

export const OPERATOR = 'operator';

export const sandboxSettings = z.object({
  strict: z.boolean(),
  anonymous_searches: z.object({ day: z.int(), month: z.int() }),
});

export type SandboxSettings = z.output<typeof sandboxSettings>;

export interface SettingsChange {
  strict?: boolean | undefined;
  anonymous_searches?: { day?: number | undefined; month?: number | undefined } | undefined;
}

export interface NewSandbox extends SettingsChange {
  id: string;
  ownerId: string;
  ownerKey?: string;
  parentId?: string;
  seed?: string | number | undefined;
  now?: Date | undefined;
  frozen?: boolean | undefined;
}

/** What its owner can change, under the names that the control API uses. */
export function settingsOf(sandbox: SandboxRow): SandboxSettings {
  return {
    strict: sandbox.strict,
    anonymous_searches: { day: sandbox.searchesPerDay, month: sandbox.searchesPerMonth },
  };
}

/** Refuses with `not_found` when the id is malformed, unknown or removed. */
export async function findSandbox(read: Reader, id: string): Promise<SandboxRow> {
  const sandbox = /^\w{1,64}$/.test(id) ? await read.sandbox.findUnique({ where: { id } }) : null;
  if (!sandbox || sandbox.ownerId === REMOVED) throw sandboxGone(id);
  return sandbox;
}

/** Creates it with its first entry. Refuses with `not_found` when its parent is gone. */
export async function createSandbox(core: Core, shared: SharedScope, wanted: NewSandbox): Promise<SandboxRow> {
  const realNow = core.clock();
  const held = await shared.createSandbox({
    id: wanted.id,
    ownerId: wanted.ownerId,
    ownerKeyHash: wanted.ownerKey === undefined ? null : sha256Hex(wanted.ownerKey),
    seed: String(wanted.seed ?? 1),
    clockAnchor: wanted.now ?? realNow,
    clockSetAt: realNow,
    frozen: wanted.frozen ?? false,
    strict: wanted.strict ?? false,
    searchesPerDay: wanted.anonymous_searches?.day ?? 10,
    searchesPerMonth: wanted.anonymous_searches?.month ?? 60,
    faults: null,
    market: null,
    parentId: wanted.parentId ?? null,
    run: null,
    currentRunId: null,
    storePatterns: null,
    rescaled: null,
    headSeq: 0,
    headHash: GENESIS_HASH,
    headInstanceId: null,
    createdAt: realNow,
    activeAt: realNow,
  });
  const unit = new UnitOfWork(core, held);
  unit.record('sandbox.created', { frozen: unit.sandbox.frozen, ...settingsOf(unit.sandbox) });
  return unit.sandbox;
}

/** Creates it unless it exists. Instances that start together create it once. */
export function ensureDefaultSandbox(core: Core): Promise<void> {
  return core.store.commitShared(async (shared) => {
    if (await shared.db.sandbox.findUnique({ where: { id: DEFAULT_SANDBOX } })) return;
    await createSandbox(core, shared, { id: DEFAULT_SANDBOX, ownerId: OPERATOR });
  });
}

/** Changes only what is given, records that, and returns all the settings. */
export async function changeSettings(unit: UnitOfWork, change: SettingsChange): Promise<SandboxSettings> {
  const before = unit.sandbox;
  await unit.updateSandbox({
    strict: change.strict ?? before.strict,
    searchesPerDay: change.anonymous_searches?.day ?? before.searchesPerDay,
    searchesPerMonth: change.anonymous_searches?.month ?? before.searchesPerMonth,
  });
  const settings = settingsOf(unit.sandbox);
  unit.record('settings.changed', settings);
  return settings;
}

/** Moves the clock on and records that. Refuses with `request_invalid` past the latest year. */
export async function advanceClock(unit: UnitOfWork, seconds: number): Promise<Date> {
  const realNow = unit.core.clock();
  const now = addSeconds(sandboxTime(unit.sandbox, realNow), seconds);
  if (now.getUTCFullYear() > LIMITS.latestYear) {
    throw invalidRequest(
      `advance_seconds would move the clock past the year ${LIMITS.latestYear}, which is the limit.`,
    );
  }
  await unit.updateSandbox({ clockAnchor: now, clockSetAt: realNow });
  unit.record('clock.advanced', { seconds, now: now.toISOString() });
  return now;
}

/** Forgetting a payment that the rail may have taken could lose money or pay twice. */
export async function requireSettled(unit: Pick<SandboxScope, 'db' | 'sandbox'>): Promise<void> {
  const unsettled = await unit.db.checkout.findFirst({
    where: { sandboxId: unit.sandbox.id, status: { in: ['pending', 'ambiguous', 'requires_action', 'processing'] } },
  });
  if (unsettled) throw new Refusal('payment_unsettled', `Checkout ${unsettled.id} is ${unsettled.status}.`);
  const refund = await unit.db.refund.findFirst({ where: { sandboxId: unit.sandbox.id, status: 'pending' } });
  if (refund) throw new Refusal('payment_unsettled', `A refund from checkout ${refund.checkoutId} is pending.`);
}

/**
 * Removes a sandbox and its runs at one moment, then deletes their rows a few at a time. Refuses the default sandbox,
 * and refuses with `payment_unsettled` while any of them has a payment or a refund in doubt.
 */
export async function removeSandbox({ store }: Core, id: string, stopped?: AbortSignal): Promise<void> {
  if (id === DEFAULT_SANDBOX) {
    throw new Refusal('state_conflict', 'The default sandbox always exists.', {
      hint: 'Reset it instead: POST /api/control/reset.',
    });
  }
  await store.commitShared(async (shared) => {
    const runs = await shared.db.sandbox.findMany({ select: { id: true }, where: { parentId: id } });
    // All are held before any changes: a run's own writes need its parent's row unchanged, and would deadlock with this.
    const units: SandboxScope[] = [];
    for (const each of [{ id }, ...runs]) units.push(await shared.holdSandbox(each.id));
    for (const unit of units) {
      await requireSettled(unit);
      await unit.removeSandbox();
    }
  });
  // They are gone whatever happens now, and housekeeping finishes what this leaves.
  await store.purgeRemoved(stopped).catch(() => undefined);
}
