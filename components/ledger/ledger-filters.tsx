import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { SelectField, TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { type LedgerQuery, useGuide } from './use-ledger';

export function LedgerFilters({ type, onChange }: { type: string; onChange(view: LedgerQuery): void }): ReactNode {
  const [correlationId, setCorrelationId] = useState('');
  const guide = useGuide();
  // A type from the address is offered even when the guide does not list it.
  const types = [...new Set([...(guide.data?.types.map((listed) => listed.type) ?? []), type])].filter(Boolean).sort();
  return (
    <div className="flex flex-wrap gap-3 border-b px-4 py-3">
      <SelectField
        label="Type"
        className="w-full sm:w-56"
        value={type}
        onChange={(chosen) => onChange({ type: chosen })}
        problem={guide.error ? 'Could not load the types.' : undefined}
      >
        <option value="">All types</option>
        {types.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </SelectField>
      <Form
        className="flex w-full items-end gap-2 self-start sm:w-96"
        onSubmit={() => correlationId.trim() && onChange({ correlation_id: correlationId.trim() })}
      >
        <TextField
          label="Transaction"
          placeholder="A correlation_id"
          className="flex-1"
          value={correlationId}
          onChange={setCorrelationId}
        />
        <Button type="submit">Find</Button>
      </Form>
    </div>
  );
}
