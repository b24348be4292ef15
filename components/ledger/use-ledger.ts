import type { UseQueryResult } from '@tanstack/react-query';
import { useDocument, useLive } from '@/components/api/queries';
import { queryString } from '@/lib/base/control-request';
import type { LedgerPage } from '@/lib/ledger/entry';
import type { LedgerGuide } from '@/lib/runtime/page-types';

export type LedgerQuery = Partial<
  Record<'after' | 'before' | 'limit' | 'order' | 'type' | 'correlation_id' | 'with', string | number>
>;

export function useEntries(query: LedgerQuery): UseQueryResult<LedgerPage> {
  return useLive(`/api/ledger?${queryString(query).slice(1)}`);
}

export function useGuide(): UseQueryResult<LedgerGuide> {
  return useDocument('/api/ledger/guide');
}
