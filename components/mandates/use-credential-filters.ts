import { type Filter, PAGE_ROWS, titled } from '@/components/ui/list-card';
import { useAddress } from '@/components/ui/use-address';

/** The page of tokens or mandates that the address asks for, and the filters that change it. */
export function useCredentialFilters<Status extends string>(statuses: readonly Status[]) {
  const address = useAddress();
  const [status, subject] = [address.choice('status', statuses), address.get('subject')];
  const before = address.wholeNumber('before');
  const filters: Filter[] = [
    { name: 'status', label: 'Status', choices: titled(statuses) },
    { name: 'subject', label: 'Held by', placeholder: 'Any agent' },
  ];
  return {
    wanted: { limit: PAGE_ROWS, before, status, subject },
    isNarrowed: Boolean(status ?? subject ?? before),
    filters,
  };
}
