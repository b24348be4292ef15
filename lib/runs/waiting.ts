import { SECOND_MS, sandboxTime } from '@/lib/base/clock';
import type { SandboxRow } from '@/lib/db/client';
import { type Core, commitRecorded } from '@/lib/ledger/append';
import type { Commerce } from '@/lib/payments/seller';
import { nextDue, settleWaiting } from '@/lib/payments/waiting';
import { advanceClock } from '@/lib/sandbox/sandboxes';
import { runOf } from './run';

/**
 * Moves a run's waiting payments on. While one is processing, the frozen clock catches up with the real time that has
 * passed, so that an agent which sleeps for retry_after finds it settled. Returns the sandbox as it then is.
 */
export async function passTime(core: Core, commerce: Commerce, sandbox: SandboxRow): Promise<SandboxRow> {
  if (sandbox.run === null || runOf(sandbox)?.end) return sandbox;
  const due = await nextDue(core.store.read, sandbox.id);
  const moved =
    due &&
    (await commitRecorded(core, sandbox.id, async (unit) => {
      const since = Math.max(unit.sandbox.clockSetAt.getTime(), due.leasedUntil.getTime());
      const passed = core.clock().getTime() - since;
      const left = (due.dueAt?.getTime() ?? 0) - sandboxTime(unit.sandbox, core.clock()).getTime();
      const seconds = Math.round(Math.min(passed, left) / SECOND_MS);
      if (seconds > 0) await advanceClock(unit, seconds);
      return unit.sandbox;
    }));
  await settleWaiting(core, commerce, sandbox.id);
  return moved ?? sandbox;
}
