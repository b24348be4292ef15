import type { ReactNode } from 'react';
import { counts } from '@/components/forms/fields';
import { SelectField } from '@/components/ui/field';

const BAGS_A_SEAT = 3;
/** An address can hold any number. */
const MAX_CHOICES = 30;

export function BagsField({
  seats,
  value,
  onChange,
}: {
  seats: number;
  value: number;
  onChange(bags: number): void;
}): ReactNode {
  return (
    <SelectField label="Checked bags in all" className="w-40" value={value} onChange={(text) => onChange(Number(text))}>
      {Object.keys(counts(0, Math.min(MAX_CHOICES, Math.max(value, BAGS_A_SEAT * seats)))).map((count) => (
        <option key={count}>{count}</option>
      ))}
    </SelectField>
  );
}
