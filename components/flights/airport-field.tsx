import clsx from 'clsx';
import { useCombobox } from 'downshift';
import type { ReactNode } from 'react';
import { CONTROL, LABEL } from '@/components/ui/field';
import type { AirportSuggestion } from '@/lib/runtime/page-types';
import { MAX_TYPED, placeIn, textOf, useAirports } from './places';

interface Props {
  label: string;
  value: string;
  problem?: string | undefined;
  onChange(text: string): void;
}

export function AirportField({ label, value, problem, onChange }: Props): ReactNode {
  const q = placeIn(value);
  const query = useAirports(q, { keepPrevious: true });
  const airports = (q && query.data?.airports) || [];
  const choose = (airport: AirportSuggestion | null | undefined): void => {
    if (airport) onChange(textOf(airport));
  };

  const { isOpen, highlightedIndex, getLabelProps, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items: airports,
    inputValue: value,
    selectedItem: null,
    itemToString: (airport) => airport?.code ?? '',
    onSelectedItemChange: ({ selectedItem }) => choose(selectedItem),
  });
  const note =
    query.error?.message ??
    (!q ? 'Type a city, an airport or its code.' : query.isFetching ? 'Searching…' : 'No airport matches.');

  return (
    <div className="relative min-w-0 grow basis-56">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: downshift supplies htmlFor */}
      <label className={LABEL} {...getLabelProps()}>
        {label}
      </label>
      <input
        className={clsx(CONTROL, 'h-9')}
        placeholder="City or airport"
        spellCheck={false}
        aria-invalid={problem ? true : undefined}
        maxLength={MAX_TYPED}
        {...getInputProps({
          // Not onInputValueChange, which comes a render late and so moves the caret.
          onChange: (event) => onChange(event.currentTarget.value),
          // The selection is reported late too, and a second Enter would search for the half-typed name.
          onKeyDown: ({ key }) => key === 'Enter' && isOpen && choose(airports[highlightedIndex]),
          onFocus: (event) => event.currentTarget.select(),
        })}
      />
      <div
        hidden={!isOpen}
        className="absolute z-20 mt-1 w-full rounded-md border bg-surface p-1 shadow-lg md:min-w-88"
      >
        <ul {...getMenuProps()} hidden={airports.length === 0}>
          {isOpen &&
            airports.map((airport, index) => (
              <li
                key={airport.code}
                className={clsx(
                  'flex cursor-pointer items-baseline gap-3 rounded px-2 py-1.5',
                  index === highlightedIndex && 'bg-accent-soft',
                )}
                {...getItemProps({ item: airport, index })}
              >
                <span className="font-mono font-semibold">{airport.code}</span>
                <span className="min-w-0">
                  <span className="block truncate">{airport.name}</span>
                  <span className="block truncate text-muted text-xs">
                    {[airport.city, airport.country].filter(Boolean).join(', ')}
                  </span>
                </span>
              </li>
            ))}
        </ul>
        {airports.length === 0 && (
          <p role="status" className="px-2 py-1.5 text-muted">
            {note}
          </p>
        )}
      </div>
      {problem && (
        <p role="alert" className="mt-1 text-bad text-xs">
          {problem}
        </p>
      )}
    </div>
  );
}
