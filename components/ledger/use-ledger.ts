import type { UseQueryResult } from '@tanstack/react-query';
import { useDocument, useLive } from '@/components/api/queries';
import type { LedgerPage } from '@/lib/ledger/entry';
import type { LedgerGuide } from '@/lib/runtime/page-types';

export type LedgerQuery = Partial<
  Record<'after' | 'before' | 'limit' | 'order' | 'type' | 'correlation_id' | 'with', string | number>
>;

/** Leaves out what is empty. */
export function queryString(query: LedgerQuery): string {
  return String(
    new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))),
  );
}

export function useEntries(query: LedgerQuery): UseQueryResult<LedgerPage> {
  return useLive(`/api/ledger?${queryString(query)}`);
}

export function useGuide(): UseQueryResult<LedgerGuide> {
  return useDocument('/api/ledger/guide');
}
