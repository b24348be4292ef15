import { type ReactNode, useState } from 'react';
import { TextField } from '@/components/ui/field';
import type { Trip } from './operations';

export interface PassengerDraft {
  /** Such as "Adult 2". */
  title: string;
  given_name: string;
  family_name: string;
  born_on: string;
}

/** An address can hold any number. */
const MOST_OF_A_KIND = 9;

function blankPassengers({ adults = 1, children = 0, infants = 0 }: Trip): PassengerDraft[] {
  return Object.entries({ Adult: adults, Child: children, Infant: infants }).flatMap(([kind, count]) =>
    Array.from({ length: Math.min(count, MOST_OF_A_KIND) }, (_, at) => ({
      title: `${kind} ${at + 1}`,
      given_name: '',
      family_name: '',
      born_on: '',
    })),
  );
}

export interface Passengers {
  drafts: PassengerDraft[];
  onChange(drafts: PassengerDraft[]): void;
}

/** The party's fields. What was typed outlasts another flight, another quote and a change in the party. */
export function usePassengers(trip: Trip | undefined): Passengers {
  const [typed, onChange] = useState<PassengerDraft[]>([]);
  const blanks = trip ? blankPassengers(trip) : [];
  return { drafts: blanks.map((blank) => typed.find(({ title }) => title === blank.title) ?? blank), onChange };
}

/** Nothing when no field is filled in. Otherwise all of them, so that the seller names any that is missing. */
export function namedIn(drafts: PassengerDraft[]) {
  if (drafts.every(({ given_name, family_name, born_on }) => !(given_name + family_name + born_on).trim()))
    return undefined;
  return drafts.map(({ given_name, family_name, born_on }) => ({
    given_name: given_name.trim(),
    family_name: family_name.trim(),
    born_on: born_on || undefined,
  }));
}

export function PassengerFields({ drafts, disabled, onChange }: Passengers & { disabled: boolean }): ReactNode {
  return (
    <div className="@container space-y-3">
      {drafts.map((draft, at) => {
        const field = (name: keyof PassengerDraft) => ({
          value: draft[name],
          onChange: (value: string) => onChange(drafts.with(at, { ...draft, [name]: value })),
        });
        return (
          <fieldset
            key={draft.title}
            disabled={disabled}
            className="grid min-w-0 grid-cols-2 gap-2 @md:grid-cols-[1fr_1fr_9.5rem]"
          >
            <legend className="mb-1 font-semibold text-muted text-xs uppercase tracking-wide">{draft.title}</legend>
            <TextField label="Given name" maxLength={100} dir="auto" {...field('given_name')} />
            <TextField label="Family name" maxLength={100} dir="auto" {...field('family_name')} />
            <TextField label="Born (optional)" type="date" className="@max-md:col-span-2" {...field('born_on')} />
          </fieldset>
        );
      })}
      <p className="text-muted text-xs">With every name left empty, the passengers are samples.</p>
    </div>
  );
}
