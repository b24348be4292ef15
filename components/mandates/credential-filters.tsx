import type { ReactNode } from 'react';
import { choiceIn, ListFilter, PAGE_ROWS, TextFilter, titled, wholeNumberIn } from '@/components/ui/paging';
import type { Address } from '@/components/ui/use-address';

/** The page of tokens or mandates that the address asks for. */
export function credentialQuery<Status extends string>(address: Address, statuses: readonly Status[]) {
  return {
    limit: PAGE_ROWS,
    before: wholeNumberIn(address, 'before'),
    status: choiceIn(address, 'status', statuses),
    subject: address.get('subject'),
  };
}

export function CredentialFilters({ address, statuses }: { address: Address; statuses: readonly string[] }): ReactNode {
  return (
    <>
      <ListFilter address={address} cursor="before" name="status" label="Status" choices={titled(statuses)} />
      <TextFilter address={address} cursor="before" name="subject" label="Held by" placeholder="Any agent" />
    </>
  );
}
