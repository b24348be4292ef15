import { CLOCK_COLUMNS, SECOND_MS, sandboxTime } from '@/lib/base/clock';
import type { Core, UnitOfWork } from '@/lib/ledger/append';

export interface Allowance {
  name: string;
  holder: string;
  per: 'day' | 'month';
  limit: number;
}

export interface Overdrawn {
  allowance: Allowance;
  resetsAt: Date;
  retryAfterSeconds: number;
}

/**
 * Draws on allowances that renew at UTC midnight by the sandbox's clock, and names the first that ran out.
 * The caller then refuses, which rolls the draw back.
 */
export async function draw(
  unit: Pick<UnitOfWork, 'db' | 'sandbox' | 'now'>,
  allowances: Allowance[],
  amount = 1,
): Promise<Overdrawn | undefined> {
  const { now } = unit;
  for (const allowance of allowances) {
    const { name, holder, per, limit } = allowance;
    const key = {
      sandboxId: unit.sandbox.id,
      name,
      holder,
      period: now.toISOString().slice(0, per === 'day' ? 10 : 7),
    };
    const { used } = await unit.db.counter.upsert({
      where: { sandboxId_name_holder_period: key },
      create: { ...key, used: amount },
      update: { used: { increment: amount } },
    });
    if (used > limit) {
      const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
      const resetsAt = new Date(per === 'day' ? Date.UTC(year, month, day + 1) : Date.UTC(year, month + 1, 1));
      return { allowance, resetsAt, retryAfterSeconds: (resetsAt.getTime() - now.getTime()) / SECOND_MS };
    }
  }
  return undefined;
}

/** Forgets all that any holder has drawn on that allowance in this sandbox. */
export async function restoreAllowance(unit: UnitOfWork, name: string): Promise<void> {
  await unit.db.counter.deleteMany({ where: { sandboxId: unit.sandbox.id, name } });
}

/** The counts of months that are over. A sandbox's clock never goes back to them. */
export async function pruneCounters({ store, clock }: Core): Promise<void> {
  for (const sandbox of await store.read.sandbox.findMany({
    select: CLOCK_COLUMNS,
    where: { counters: { some: {} } },
  })) {
    const where = { sandboxId: sandbox.id, period: { lt: sandboxTime(sandbox, clock()).toISOString().slice(0, 7) } };
    if (await store.read.counter.findFirst({ where }))
      await store.commitShared(({ db }) => db.counter.deleteMany({ where }));
  }
}
