'use client';

import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useRest } from './single-press';

const VARIANTS = {
  primary: 'border-accent bg-accent text-on-accent shadow-card hover:bg-accent/90',
  secondary: 'border-edge bg-surface text-ink shadow-card hover:bg-sunken',
  danger: 'border-bad/50 bg-surface text-bad shadow-card hover:bg-bad-soft',
  quiet: 'border-transparent text-muted hover:bg-sunken hover:text-ink',
};

interface Look {
  variant?: keyof typeof VARIANTS;
  small?: boolean;
  icon?: LucideIcon;
}

function classesOf({ variant = 'secondary', small }: Look, className?: string): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md border font-medium',
    'disabled:cursor-not-allowed disabled:opacity-50 [&>svg]:shrink-0',
    small ? 'h-7 px-2 text-xs [&>svg]:size-3.5' : 'h-9 px-3 [&>svg]:size-4',
    VARIANTS[variant],
    className,
  );
}

export type ButtonProps = ComponentProps<'button'> & Look & { busy?: boolean };

/** Ignores presses while it is busy, and just after one. It is not disabled, which would drop the keyboard's focus. */
export function Button({
  variant,
  small,
  icon: Icon,
  busy,
  className,
  children,
  onClick,
  'aria-disabled': unready,
  ...rest
}: ButtonProps): ReactNode {
  const { isResting, press } = useRest();
  return (
    <button
      type="button"
      aria-disabled={busy || isResting || unready || undefined}
      onClick={(event) => (busy || unready || !press() ? event.preventDefault() : onClick?.(event))}
      className={classesOf({ variant, small }, className)}
      {...rest}
    >
      {busy ? <LoaderCircle className="motion-safe:animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

/** Loads its address afresh, as a download or a change of sandbox needs. */
export function ButtonLink({
  variant,
  small,
  icon: Icon,
  className,
  children,
  ...rest
}: ComponentProps<'a'> & Look): ReactNode {
  return (
    <a className={classesOf({ variant, small }, className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}
