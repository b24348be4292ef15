import type { ReactNode } from 'react';
import type { Credential } from '@/components/api/use-operation';
import { useNow } from '@/components/sandbox/clock';
import { SelectField } from '@/components/ui/field';
import { mandateOption, useOfferedMandates } from './use-mandates';

const NO_MANDATE = { page: 'An agent token with no spending power', anonymous: 'No credential' };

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
      options={[...mandates.map((mandate) => mandateOption(mandate, now)), ...Object.entries(NO_MANDATE)]}
    />
  );
}
