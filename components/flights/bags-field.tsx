import type { ReactNode } from 'react';
import { CountField } from './count-field';

const BAGS_A_SEAT = 3;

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
    <CountField
      label="Checked bags in all"
      className="w-40"
      most={Math.max(value, BAGS_A_SEAT * seats)}
      {...{ value, onChange }}
    />
  );
}
