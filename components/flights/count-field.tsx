import type { ReactNode } from 'react';
import { SelectField } from '@/components/ui/field';

const MOST_CHOICES = 30;

interface Props {
  label: string;
  className?: string;
  least?: number;
  most: number;
  value: number;
  onChange(count: number): void;
}

export function CountField({ least = 0, most, value, onChange, ...field }: Props): ReactNode {
  return (
    <SelectField {...field} value={value} onChange={(text) => onChange(Number(text))}>
      {Array.from({ length: Math.min(MOST_CHOICES, most - least + 1) }, (_, at) => (
        <option key={at}>{least + at}</option>
      ))}
    </SelectField>
  );
}
