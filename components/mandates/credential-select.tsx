import type { ReactNode } from 'react';
import type { Credential } from '@/components/api/use-operation';
import { useNow } from '@/components/sandbox/clock';
import { SelectField } from '@/components/ui/field';
import { describeMandate, useOfferedMandates } from './use-mandates';

interface Props {
  label: string;
  value: Credential;
  onChange(credential: Credential): void;
  className?: string;
  disabled?: boolean;
}

/** Offers spent, expired and revoked mandates too: seeing them refused is part of the point. */
export function CredentialSelect({ value, onChange, ...field }: Props): ReactNode {
  const { mandates, error } = useOfferedMandates();
  const now = useNow();
  return (
    <SelectField
      value={typeof value === 'string' ? value : value.mandateId}
      onChange={(chosen) => onChange(chosen === 'page' || chosen === 'anonymous' ? chosen : { mandateId: chosen })}
      problem={error ? `Could not load the mandates. ${error.message}` : undefined}
      {...field}
    >
      {mandates.map((mandate) => (
        <option key={mandate.id} value={mandate.id}>
          {describeMandate(mandate, now)}
        </option>
      ))}
      <option value="page">An agent token with no spending power</option>
      <option value="anonymous">No credential</option>
    </SelectField>
  );
}
