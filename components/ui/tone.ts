export type Tone = 'neutral' | 'accent' | 'good' | 'warn' | 'bad';

/** A tinted ground and the text colour that is legible on it. */
export const TINT: Record<Tone, string> = {
  neutral: 'bg-sunken text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
};
