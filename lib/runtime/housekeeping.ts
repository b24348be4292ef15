import { setTimeout as sleep } from 'node:timers/promises';
import { pruneEnvelopes } from '@/lib/authority/envelope';
import { SECOND_MS } from '@/lib/base/clock';
import { StorageFailure } from '@/lib/db/failure';
import { pruneRecords } from '@/lib/duffel/records';
import type { Kernel } from '@/lib/kernel/invocation';
import { lapseOrders } from '@/lib/payments/orders/reserved';
import { pruneQuotes } from '@/lib/payments/quotes';
import { flagAbandonedCheckouts } from '@/lib/payments/reconcile';
import { REFUND_POLL_SECONDS, settleRefunds } from '@/lib/payments/refunds';
import type { Commerce } from '@/lib/payments/seller';
import { pruneSessions } from '@/lib/payments/sessions/session';
import { pruneCarts } from '@/lib/payments/storefront/cart';
import { settleWaiting } from '@/lib/payments/waiting';
import { pruneTasks } from '@/lib/protocols/a2a/task-store';
import { pruneIdempotencyKeys } from '@/lib/protocols/ucp/idempotency';
import { pruneCounters } from '@/lib/sandbox/counters';
import { removeIdleGuests } from '@/lib/sandbox/people';
import { pruneStoreRecords } from '@/lib/store/visit';

type Chore = (kernel: Kernel, stopped?: AbortSignal) => Promise<void>;

const FIRST_RUN_MS = 6000;

const WATCHING: Chore[] = [flagAbandonedCheckouts, ({ keys }) => keys.refresh()];
const PRUNING: Chore[] = [
  pruneTasks,
  removeIdleGuests,
  ({ store }, stopped) => store.purgeRemoved(stopped),
  pruneEnvelopes,
  pruneSessions,
  pruneCarts,
  pruneRecords,
  pruneStoreRecords,
  pruneIdempotencyKeys,
  pruneQuotes,
  pruneCounters,
];

/** Runs each chore once. One that fails is reported, and the rest still run. */
export async function keepHouse(
  kernel: Kernel,
  chores = [...WATCHING, ...PRUNING],
  stopped?: AbortSignal,
): Promise<void> {
  for (const chore of chores)
    await chore(kernel, stopped).catch((error: unknown) => kernel.monitor.report(error, 'housekeeping'));
}

/** Returns what stops it, once any run under way has ended. */
export function startHousekeeping(kernel: Kernel, commerce: Commerce): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const repeat = async (chores: Chore[], everyMs: number): Promise<void> => {
    for (
      let wait = Math.min(FIRST_RUN_MS, everyMs);
      await sleep(wait, true, { signal, ref: false }).catch(() => false);
      wait = everyMs
    )
      await keepHouse(kernel, chores, signal);
  };
  // A database that is away is reported by the slower chores, and not every second.
  const settling =
    (settle: (kernel: Kernel, commerce: Commerce) => Promise<void>): Chore =>
    () =>
      settle(kernel, commerce).catch((error: unknown) => {
        if (!(error instanceof StorageFailure)) throw error;
      });
  const running = Promise.all([
    repeat([settling(settleWaiting)], 1000),
    repeat([settling(({ faults }) => faults.land(undefined, 'due'))], 1000),
    repeat([settling(settleRefunds)], REFUND_POLL_SECONDS * SECOND_MS),
    repeat([settling(lapseOrders)], 2000),
    repeat(WATCHING, 60_000),
    repeat(PRUNING, 600_000),
  ]);
  return async () => {
    stopping.abort();
    await running;
  };
}
