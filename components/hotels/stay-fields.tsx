import type { ReactNode } from 'react';
import { TextField } from '@/components/ui/field';
import { formatDate, plural } from '@/components/ui/format';

export type Stay = {
  dates: { checkIn: string; checkOut: string };
  party: { adults: number; children: number; dogs: number };
};

export type StayDraft = Record<keyof Stay['dates'] | keyof Stay['party'], string>;

export function stayOf({ checkIn, checkOut, adults, children, dogs }: StayDraft): Stay {
  return {
    dates: { checkIn, checkOut },
    party: { adults: Number(adults), children: Number(children), dogs: Number(dogs) },
  };
}

export function draftOf({ dates: { checkIn, checkOut }, party }: Stay): StayDraft {
  return { checkIn, checkOut, adults: `${party.adults}`, children: `${party.children}`, dogs: `${party.dogs}` };
}

export function describeStay({ dates, party: { adults, children, dogs } }: Stay): string {
  const party = [
    plural(adults, 'adult'),
    children > 0 && plural(children, 'child', 'children'),
    dogs > 0 && plural(dogs, 'dog'),
  ];
  return `${formatDate(dates.checkIn)} to ${formatDate(dates.checkOut)}, for ${party.filter(Boolean).join(', ')}`;
}

const FIELDS = [
  ['checkIn', 'Arrive', 'date'],
  ['checkOut', 'Leave', 'date'],
  ['adults', 'Adults', 'number'],
  ['children', 'Children', 'number'],
  ['dogs', 'Dogs', 'number'],
] as const;

/** For a row that wraps. */
export function StayFields({ draft, onChange }: { draft: StayDraft; onChange(draft: StayDraft): void }): ReactNode {
  return FIELDS.map(([name, label, type]) => (
    <TextField
      key={name}
      label={label}
      type={type}
      min={type === 'number' ? 0 : undefined}
      className={type === 'date' ? 'grow basis-36' : 'grow basis-16'}
      value={draft[name]}
      onChange={(value) => onChange({ ...draft, [name]: value })}
    />
  ));
}

/** Why a draft is not yet a stay to ask about. The seller judges the rest. */
export function problemWith({ checkIn, checkOut, adults, children, dogs }: StayDraft): string | undefined {
  if (![checkIn, checkOut].every((date) => /^2\d{3}-\d\d-\d\d$/.test(date)))
    return 'Give the days of arrival and departure.';
  if (checkOut <= checkIn) return 'The day of departure must be after the day of arrival.';
  const areCounts = [adults, children, dogs].every((count) => /^\d+$/.test(count));
  return areCounts && Number(adults) > 0 ? undefined : 'Give the party in whole numbers, with at least one adult.';
}
