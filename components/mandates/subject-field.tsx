import type { ReactNode } from 'react';
import { DEFAULT_SUBJECT } from '@/components/api/page-token';
import { TextField } from '@/components/ui/field';
import { LIMITS } from '@/lib/base/limits';

export const subjectOf = (typed: string): string => typed.trim() || DEFAULT_SUBJECT;

export function SubjectField(props: { value: string; onChange(value: string): void; className?: string }): ReactNode {
  return (
    <TextField
      label="Agent name"
      placeholder={DEFAULT_SUBJECT}
      maxLength={LIMITS.subjectLength}
      hint="It appears in the public ledger."
      {...props}
    />
  );
}
