import { DAY_MS, HOUR_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { Refusal, unlessRefused } from '@/lib/base/refusal';
import { sha256Hex } from '@/lib/crypto/hash';
import { REMOVED } from '@/lib/db/batch';
import type { SandboxRow } from '@/lib/db/client';
import type { Core } from '@/lib/ledger/append';
import { createSandbox, OPERATOR, removeSandbox } from './sandboxes';

/** A guest's id is the id of the sandbox that they own. */
export type PersonId = string;

/** Whether it is that sandbox, or one of its runs. */
export function isWithin(sandbox: SandboxRow, ownedId: string): boolean {
  return sandbox.id === ownedId || sandbox.parentId === ownedId;
}

/** The operator owns every sandbox, a guest their own and its runs, and nobody else any. */
export function owns(person: PersonId | undefined, sandbox: SandboxRow): boolean {
  return person === OPERATOR || (person !== undefined && isWithin(sandbox, person));
}

/** A link that signs the operator in once, within a day. Only its hash is stored. */
export async function createSignInLink(core: Core, origin: string): Promise<string> {
  const code = core.newId('signin');
  const now = core.clock();
  await core.store.commitShared(async ({ db }) => {
    await db.signInLink.deleteMany({ where: { expiresAt: { lte: now } } });
    await db.signInLink.create({
      data: { codeHash: sha256Hex(code), expiresAt: new Date(now.getTime() + LIMITS.signInLinkHours * HOUR_MS) },
    });
  });
  return `${origin}/signin?code=${code}`;
}

/** Uses the link up. Gives nothing for a code that is unknown, used or expired. */
export async function redeemSignInLink(core: Core, code: string): Promise<PersonId | undefined> {
  const { count } = await core.store.commitShared(({ db }) =>
    db.signInLink.deleteMany({ where: { codeHash: sha256Hex(code), expiresAt: { gt: core.clock() } } }),
  );
  return count === 1 ? OPERATOR : undefined;
}

/** Creates and seeds a guest's sandbox. Refuses with `state_conflict` when the server or that address has its fill. */
export function admitGuest(core: Core, address: string): Promise<PersonId> {
  // The owner column holds where a guest came from, so that one address can't take every place.
  const ownerId = `guest:${core.vault.keyedHash('address', address)}`;
  return core.store.commitShared(async (shared) => {
    const full = (limit: string): Refusal =>
      new Refusal(
        'state_conflict',
        `This server has reached its limit of ${limit}. Idle ones are removed after ${LIMITS.guestIdleDays} days.`,
      );
    if (
      (await shared.db.sandbox.count({ where: { ownerId: { notIn: [OPERATOR, REMOVED] }, parentId: null } })) >=
      LIMITS.guests
    ) {
      throw full(`${LIMITS.guests} guest sandboxes`);
    }
    if ((await shared.db.sandbox.count({ where: { ownerId, parentId: null } })) >= LIMITS.guestsPerAddress) {
      throw full(`${LIMITS.guestsPerAddress} guest sandboxes for one address`);
    }
    return (await createSandbox(core, shared, { id: core.newId('sbx'), ownerId })).id;
  });
}

/** Any commit marks a sandbox as active; this keeps one alive whose owner only reads. */
export async function noteVisit(core: Core, sandbox: SandboxRow): Promise<void> {
  if (core.clock().getTime() - sandbox.activeAt.getTime() > HOUR_MS)
    await core.store.commit(sandbox.id, async () => undefined);
}

/** Removes guests' sandboxes that have been idle past the limit, except those with a payment in doubt. */
export async function removeIdleGuests(core: Core, stopped?: AbortSignal): Promise<void> {
  const idleSince = new Date(core.clock().getTime() - LIMITS.guestIdleDays * DAY_MS);
  const idle = await core.store.read.sandbox.findMany({
    where: { ownerId: { notIn: [OPERATOR, REMOVED] }, activeAt: { lt: idleSince } },
  });
  // One that is refused has an unsettled payment, or another instance was quicker.
  for (const { id } of idle) await unlessRefused(() => removeSandbox(core, id, stopped));
}
