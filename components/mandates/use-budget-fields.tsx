import { type ReactNode, useState } from 'react';
import { binder, type Option, SelectField, TextField } from '@/components/ui/field';
import { LIMITS } from '@/lib/base/limits';
import { formatMoney, isCurrency, parseAmount } from '@/lib/base/money';
import type { MandateTerms } from './use-mandates';

const DEADLINES: Option[] = [
  [600, 'In 10 minutes'],
  [3600, 'In 1 hour'],
  [86_400, 'In 1 day'],
  [7 * 86_400, 'In 7 days'],
  [30 * 86_400, 'In 30 days'],
];

export const BUDGET_GRID = 'grid grid-cols-[minmax(0,1fr)_7rem] gap-3';

interface BudgetFields {
  /** Four fields, for a parent with the class `BUDGET_GRID`. */
  fields: ReactNode;
  /** The terms as typed. When they have a problem it is shown instead. */
  read(): MandateTerms | undefined;
}

export function useBudgetFields(): BudgetFields {
  const [typed, setTyped] = useState({ cap: '300', currency: 'EUR', deadline: '3600', uses: '1' });
  // Half-typed values are not mistakes, so problems wait for the first attempt to issue.
  const [tried, setTried] = useState(false);
  const bind = binder(typed, setTyped);

  const currency = typed.currency.toUpperCase();
  const cap = isCurrency(currency) ? parseAmount(typed.cap, currency) : undefined;
  const uses = Number(typed.uses);
  const usesAreValid = /^\s*\d+\s*$/.test(typed.uses) && uses >= 1 && uses <= LIMITS.mandateUses;

  function read(): MandateTerms | undefined {
    const valid = cap?.ok && usesAreValid;
    setTried(!valid);
    return valid ? { cap_minor: cap.minor, currency, expires_in: Number(typed.deadline), max_uses: uses } : undefined;
  }

  const fields = (
    <>
      <TextField
        label="Spend cap"
        inputMode="decimal"
        hint={cap?.ok ? `At most ${formatMoney(cap.minor, currency)} in all.` : 'Such as 300, 300.50 or 300,50.'}
        problem={tried && cap && !cap.ok ? cap.problem : undefined}
        {...bind('cap')}
      />
      <TextField
        label="Currency"
        maxLength={3}
        problem={tried && !cap ? 'Use a code such as EUR.' : undefined}
        {...bind('currency')}
      />
      <SelectField label="Deadline" {...bind('deadline')} options={DEADLINES} />
      <TextField
        label="Uses"
        inputMode="numeric"
        problem={tried && !usesAreValid ? `A whole number, 1 to ${LIMITS.mandateUses}.` : undefined}
        {...bind('uses')}
      />
    </>
  );
  return { fields, read };
}
