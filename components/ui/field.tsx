import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';

export const LABEL = 'mb-1 block font-medium text-[0.8125rem]';
// Phones zoom in on a control whose text is under 16 px.
export const CONTROL =
  'w-full min-w-0 rounded-md border border-edge bg-surface px-2.5 shadow-card placeholder:text-muted/75 focus-visible:-outline-offset-1 aria-invalid:border-bad max-sm:text-base';

interface Labelling {
  label: ReactNode;
  hint?: ReactNode;
  /** Replaces the hint, and marks the control invalid. */
  problem?: string;
  /** Of the whole field, for placing it in a grid. */
  className?: string;
}

interface Wiring {
  id: string;
  'aria-describedby': string | undefined;
  'aria-invalid': true | undefined;
}

function Field({
  label,
  hint,
  problem,
  className,
  children,
}: Labelling & { children(wiring: Wiring): ReactNode }): ReactNode {
  const id = useId();
  const note = problem ?? hint;
  return (
    <div className={clsx('min-w-0', className)}>
      <label htmlFor={id} className={LABEL}>
        {label}
      </label>
      {children({
        id,
        'aria-describedby': note ? `${id}-note` : undefined,
        'aria-invalid': problem ? true : undefined,
      })}
      {note && (
        <p
          id={`${id}-note`}
          role={problem ? 'alert' : undefined}
          className={clsx('mt-1 text-xs', problem ? 'text-bad' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  );
}

type FieldProps<Tag extends 'input' | 'select' | 'textarea'> = Labelling &
  Omit<ComponentProps<Tag>, 'onChange'> & { onChange(value: string): void };

export function TextField({ label, hint, problem, className, onChange, ...rest }: FieldProps<'input'>): ReactNode {
  return (
    <Field {...{ label, hint, problem, className }}>
      {(wiring) => (
        <input
          autoComplete="off"
          spellCheck={false}
          className={clsx(CONTROL, 'h-9')}
          onChange={(event) => onChange(event.target.value)}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  );
}

export function CodeField({ label, hint, problem, className, onChange, ...rest }: FieldProps<'textarea'>): ReactNode {
  return (
    <Field {...{ label, hint, problem, className }}>
      {(wiring) => (
        <textarea
          spellCheck={false}
          className={clsx(CONTROL, 'block break-all py-2 font-mono text-xs/5')}
          onChange={(event) => onChange(event.target.value)}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  );
}

export function SelectField({ label, hint, problem, className, onChange, ...rest }: FieldProps<'select'>): ReactNode {
  return (
    <Field {...{ label, hint, problem, className }}>
      {(wiring) => (
        <div className="relative">
          <select
            className={clsx(CONTROL, 'h-9 appearance-none truncate pr-8')}
            onChange={(event) => onChange(event.target.value)}
            {...wiring}
            {...rest}
          />
          <ChevronDown className="pointer-events-none absolute top-1/2 right-2.5 size-4 -translate-y-1/2 text-muted" />
        </div>
      )}
    </Field>
  );
}

export function Checkbox({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): ReactNode {
  return (
    <label className="flex min-h-6 items-center gap-2">
      <input
        type="checkbox"
        className="size-4 shrink-0 accent-accent"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
    </label>
  );
}
