import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';

export const LABEL = 'mb-1 block font-medium text-[0.8125rem]';
// Phones zoom in on a control whose text is under 16 px.
export const CONTROL =
  'w-full min-w-0 rounded-md border border-edge bg-surface px-2.5 shadow-card placeholder:text-muted/75 focus-visible:-outline-offset-1 aria-invalid:border-bad max-sm:text-base';

interface Control {
  label: ReactNode;
  hint?: ReactNode;
  /** Replaces the hint, and marks the control invalid. */
  problem?: string;
  /** Of the whole field, for placing it in a grid. */
  className?: string;
  onChange(value: string): void;
}

/** What ties a control to its label, its note and whoever holds its value. */
interface Wiring {
  id: string;
  'aria-describedby': string | undefined;
  'aria-invalid': true | undefined;
  onChange(event: { target: { value: string } }): void;
}

interface FrameProps<Props> {
  field: Props;
  /** Is handed all of the field's props that the frame does not use. */
  children(control: Wiring & Omit<Props, keyof Control>): ReactNode;
}

function Frame<Props extends Control>({ field, children }: FrameProps<Props>): ReactNode {
  const { label, hint, problem, className, onChange, ...rest } = field;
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
        onChange: (event) => onChange(event.target.value),
        ...rest,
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

type FieldProps<Tag extends 'input' | 'select' | 'textarea'> = Control & Omit<ComponentProps<Tag>, 'onChange'>;

export function TextField(field: FieldProps<'input'>): ReactNode {
  return (
    <Frame field={field}>
      {(control) => <input autoComplete="off" spellCheck={false} className={clsx(CONTROL, 'h-9')} {...control} />}
    </Frame>
  );
}

export function CodeField(field: FieldProps<'textarea'>): ReactNode {
  const className = clsx(CONTROL, 'block break-all py-2 font-mono text-xs/5');
  return <Frame field={field}>{(control) => <textarea spellCheck={false} className={className} {...control} />}</Frame>;
}

/** A value with its title, or one that is its own title. */
export type Option = readonly [value: string | number, title: string] | string;

/** Any `children` come before the `options`. */
export function SelectField({
  options = [],
  children,
  ...field
}: FieldProps<'select'> & { options?: readonly Option[] }): ReactNode {
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  return (
    <Frame field={field}>
      {(control) => (
        <div className="relative">
          <select className={clsx(CONTROL, 'h-9 appearance-none truncate pr-8')} {...control}>
            {children}
            {pairs.map(([value, title]) => (
              <option key={value} value={value}>
                {title}
              </option>
            ))}
          </select>
          <ChevronDown className="pointer-events-none absolute top-1/2 right-2.5 size-4 -translate-y-1/2 text-muted" />
        </div>
      )}
    </Frame>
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

type Binding = Pick<Control, 'onChange'> & { value: string };

/** Gives the props that tie a field to one member of a form's state. */
export function binder<Typed>(typed: Typed, onChange: (typed: Typed) => void): (name: keyof Typed) => Binding {
  return (name) => ({ value: String(typed[name]), onChange: (value) => onChange({ ...typed, [name]: value }) });
}

/** Never navigates, and leaves the judging of values to the page and the server, whose messages are more exact. */
export function Form({
  onSubmit,
  ...rest
}: Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit(): void }): ReactNode {
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      {...rest}
    />
  );
}
