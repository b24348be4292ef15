import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { choiceIn, FILTER_BAR, ListFilter, PAGE_ROWS, titled, wholeNumberIn } from '@/components/ui/paging';
import type { Address } from '@/components/ui/use-address';
import { LIMITS } from '@/lib/base/limits';

/** The page of tokens or mandates that the address asks for. */
export function credentialQuery<Status extends string>(address: Address, statuses: readonly Status[]) {
  return {
    limit: PAGE_ROWS,
    before: wholeNumberIn(address, 'before'),
    status: choiceIn(address, 'status', statuses),
    subject: address.get('subject'),
  };
}

function SubjectFilter({ address }: { address: Address }): ReactNode {
  const [typed, setTyped] = useState(address.get('subject') ?? '');
  return (
    <Form
      className="flex grow items-end gap-2 sm:grow-0"
      onSubmit={() => address.go({ subject: typed.trim(), before: undefined })}
    >
      <TextField
        label="Held by"
        placeholder="Any agent"
        className="w-40 grow"
        maxLength={LIMITS.subjectLength}
        value={typed}
        onChange={setTyped}
      />
      <Button type="submit">Find</Button>
    </Form>
  );
}

export function CredentialFilters({ address, statuses }: { address: Address; statuses: readonly string[] }): ReactNode {
  return (
    <div className={FILTER_BAR}>
      <ListFilter address={address} cursor="before" name="status" label="Status" choices={titled(statuses)} />
      <SubjectFilter key={address.get('subject')} address={address} />
    </div>
  );
}
