import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import { draw } from '@/lib/sandbox/counters';
import type { CallUnit } from './call';

const ENTRIES_PER_SEARCH = 2;

export interface StrangerQuota {
  /** Plural, as a message shows it. */
  what: string;
  perAddress: number;
  perSandbox: number;
}

/** Keeps callers that the owner hasn't vouched for from filling the disk or the owner's screen. */
export async function chargeStranger(unit: CallUnit, quota: StrangerQuota, amount = 1): Promise<void> {
  const { addressKey } = unit.call;
  const name = `strangers:${quota.what}`;
  const overdrawn = await draw(
    unit,
    [
      { name, holder: addressKey, per: 'day', limit: quota.perAddress },
      { name, holder: 'everyone', per: 'day', limit: quota.perSandbox },
    ],
    amount,
  );
  if (!overdrawn) return;
  const { allowance, resetsAt, retryAfterSeconds } = overdrawn;
  const scope = allowance.holder === addressKey ? 'from one address' : 'in this sandbox';
  throw new Refusal(
    'quota_exhausted',
    `Callers without the owner's token may add ${allowance.limit} ${quota.what} a day ${scope}. The quota renews at ${resetsAt.toISOString()}.`,
    { retryAfterSeconds, overLimit: true },
  );
}

/** An owner who raises the search allowance has agreed to the entries that those searches write. */
export function entryQuota(unit: CallUnit): StrangerQuota {
  const searches = unit.sandbox.searchesPerDay * ENTRIES_PER_SEARCH;
  return {
    what: 'ledger entries',
    perAddress: Math.max(LIMITS.strangerEntriesPerAddress, searches),
    perSandbox: Math.max(LIMITS.strangerEntriesPerSandbox, searches),
  };
}
