import { type ReactNode, useState } from 'react';
import { LIMITS } from '@/lib/base/limits';
import { Button } from './button';
import { SelectField, TextField } from './field';
import { Form } from './form';
import type { Address } from './use-address';

export const PAGE_ROWS = 50;

/** A number from the address, or nothing when it holds anything else. */
export function wholeNumberIn(address: Address, name: string): number | undefined {
  const text = address.get(name) ?? '';
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

/** One of some choices from the address, or nothing when it holds anything else. */
export function choiceIn<Choice extends string>(
  address: Address,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  return choices.find((choice) => choice === address.get(name));
}

interface FilterProps {
  address: Address;
  /** The name in the address that holds where this list's page begins. */
  cursor: string;
  name: string;
  label: string;
  /** Titles by value. */
  choices: Record<string, string>;
}

/** Narrows a list, from its first page. */
export function ListFilter({ address, cursor, name, label, choices }: FilterProps): ReactNode {
  return (
    <SelectField
      label={label}
      className="min-w-40 max-w-64 grow sm:grow-0"
      value={choiceIn(address, name, Object.keys(choices)) ?? ''}
      onChange={(chosen) => address.go({ [name]: chosen, [cursor]: undefined })}
    >
      <option value="">All</option>
      {Object.entries(choices).map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </SelectField>
  );
}

/** Narrows a list by some text, from its first page. */
export function TextFilter({
  address,
  cursor,
  name,
  ...field
}: Omit<FilterProps, 'choices'> & { placeholder: string }): ReactNode {
  const applied = address.get(name) ?? '';
  const [draft, setDraft] = useState({ over: applied, typed: applied });
  const typed = draft.over === applied ? draft.typed : applied;
  return (
    <Form
      className="flex grow items-end gap-2 sm:grow-0"
      onSubmit={() => address.go({ [name]: typed.trim(), [cursor]: undefined })}
    >
      <TextField
        className="w-44 grow"
        maxLength={LIMITS.subjectLength}
        value={typed}
        onChange={(text) => setDraft({ over: applied, typed: text })}
        {...field}
      />
      <Button type="submit">Find</Button>
    </Form>
  );
}

export const FILTER_BAR = 'flex flex-wrap items-end gap-3 border-b px-4 py-3';

export const titled = (values: readonly string[]): Record<string, string> =>
  Object.fromEntries(values.map((value) => [value, value.charAt(0).toUpperCase() + value.slice(1).replace('_', ' ')]));
