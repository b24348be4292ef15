import type { ReactNode } from 'react';

interface Props {
  label: string;
  value: number;
  max: number;
  /** What a screen reader says instead of a percentage. */
  valueText: string;
  /** Drawn after the value: an amount that is neither there nor gone. */
  held?: number;
  faded?: boolean;
}

export function Meter({ label, value, max, valueText, held = 0, faded }: Props): ReactNode {
  const share = (amount: number): { width: string } => ({ width: `${(100 * amount) / Math.max(1, max)}%` });
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      aria-valuetext={valueText}
      className="flex h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div
        className={`duration-500 motion-safe:transition-[width] ${faded ? 'bg-edge' : 'bg-accent'}`}
        style={share(value)}
      />
      <div className="bg-warn" style={share(held)} />
    </div>
  );
}
