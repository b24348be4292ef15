import { Refusal } from '@/lib/base/refusal';
import type { UnitOfWork } from '@/lib/ledger/append';
import { draw } from '@/lib/sandbox/counters';

export const ANONYMOUS_SEARCHES = 'anonymous-searches';

export async function chargeAnonymousSearch(unit: UnitOfWork, addressKey: string): Promise<void> {
  const { searchesPerDay, searchesPerMonth } = unit.sandbox;
  const mine = { name: ANONYMOUS_SEARCHES, holder: addressKey };
  // The month comes first: when both have run out, its end is when searching works again.
  const overdrawn = await draw(unit, [
    { ...mine, per: 'month', limit: searchesPerMonth },
    { ...mine, per: 'day', limit: searchesPerDay },
  ]);
  if (!overdrawn) return;
  const { allowance, resetsAt, retryAfterSeconds } = overdrawn;
  throw new Refusal(
    'search_budget_exhausted',
    `This address has used its ${allowance.limit} anonymous searches for the ${allowance.per}. They reset at ${resetsAt.toISOString()}.`,
    { retryAfterSeconds },
  );
}
