import { pruneEnvelopes } from '@/lib/authority/envelope';
import type { Kernel } from '@/lib/kernel/invocation';
import { flagAbandonedCheckouts } from '@/lib/payments/reconcile';
import { pruneTasks } from '@/lib/protocols/a2a/task-store';
import { removeIdleGuests } from '@/lib/sandbox/people';

const FIRST_RUN_MS = 6000;
const INTERVAL_MS = 60_000;

export async function keepHouse(kernel: Kernel): Promise<void> {
  for (const chore of [
    flagAbandonedCheckouts,
    pruneTasks,
    removeIdleGuests,
    pruneEnvelopes,
    () => kernel.keys.refresh(),
  ]) {
    await chore(kernel).catch((error: unknown) => kernel.monitor.report(error, 'housekeeping'));
  }
}

/** Returns what stops it, once any run under way has ended. */
export function startHousekeeping(kernel: Kernel): () => Promise<void> {
  let running: Promise<void> | undefined;
  const run = (): void => {
    running = keepHouse(kernel);
  };
  const timers = [setTimeout(run, FIRST_RUN_MS).unref(), setInterval(run, INTERVAL_MS).unref()];
  return async () => {
    for (const timer of timers) clearTimeout(timer);
    await running;
  };
}
