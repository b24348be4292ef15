import clsx from 'clsx';
import type { ReactNode } from 'react';
import { asTitle } from './format';

export type Tone = 'neutral' | 'accent' | 'good' | 'warn' | 'bad';

/** A tinted ground and the text colour that is legible on it. */
export const TINT: Record<Tone, string> = {
  neutral: 'bg-sunken text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
};

export function Badge({
  tone = 'neutral',
  mono,
  children,
}: {
  tone?: Tone;
  mono?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={clsx(
        'inline-block whitespace-nowrap rounded px-1.5 py-0.5 font-medium text-xs',
        TINT[tone],
        mono && 'font-mono',
      )}
    >
      {children}
    </span>
  );
}

const STATUS_TONES: Record<string, Tone> = {
  active: 'good',
  completed: 'good',
  approved: 'good',
  used: 'good',
  confirmed: 'good',
  held: 'warn',
  reserved: 'warn',
  changing: 'warn',
  denied: 'bad',
  pending: 'warn',
  ambiguous: 'warn',
  requires_action: 'warn',
  processing: 'warn',
  declined: 'bad',
  revoked: 'bad',
};

export function StatusBadge({ status }: { status: string }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{asTitle(status)}</Badge>;
}
