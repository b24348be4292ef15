import { type ReactNode, useState } from 'react';
import type { FlightPurchase } from '@/components/errands/scripts';
import { useDateIn } from '@/components/sandbox/clock';
import { TextField } from '@/components/ui/field';
import { problemWithName } from '@/components/ui/names';
import { ADULT_FROM_AGE, CHILD_FROM_AGE, passengerTypeOn } from '@/lib/base/ages';
import { folded } from '@/lib/base/folded';
import type { Trip } from './operations';

export interface PassengerDraft {
  /** Such as "Adult 2". */
  title: string;
  given_name: string;
  family_name: string;
  born_on: string;
}

/** An address can hold any number. */
const MAX_OF_A_KIND = 9;

function blankPassengers({ adults = 1, children = 0, infants = 0 }: Trip): PassengerDraft[] {
  return Object.entries({ Adult: adults, Child: children, Infant: infants }).flatMap(([kind, count]) =>
    Array.from({ length: Math.min(count, MAX_OF_A_KIND) }, (_, at) => ({
      title: `${kind} ${at + 1}`,
      given_name: '',
      family_name: '',
      born_on: '',
    })),
  );
}

type Problems = Partial<Record<keyof PassengerDraft, string>>;

const AGES = {
  adult: `an adult, aged ${ADULT_FROM_AGE} or more,`,
  child: `a child, aged ${CHILD_FROM_AGE} to ${ADULT_FROM_AGE - 1},`,
  infant: `an infant, aged under ${CHILD_FROM_AGE},`,
};

const fullName = ({ given_name, family_name }: PassengerDraft): string =>
  folded(given_name + family_name).replace(/[^\p{L}\p{N}]/gu, '');

function problemWithBirth({ title, born_on }: PassengerDraft, departure: string, today: string): string | undefined {
  if (!born_on || Number.isNaN(Date.parse(departure))) return undefined;
  if (!/^(19|2\d)\d\d-/.test(born_on) || born_on > today) return 'Give a day between 1900 and today.';
  const type = passengerTypeOn(departure, born_on);
  return title.toLowerCase().startsWith(type) ? undefined : `That is ${AGES[type]} on the day of departure.`;
}

function problemsOf(draft: PassengerDraft, before: PassengerDraft[], departure: string, today: string): Problems {
  const namesake = before.find((other) => fullName(other) === fullName(draft));
  return {
    given_name:
      problemWithName(draft.given_name) ?? (namesake && `${namesake.title} has this name too. Add a middle name.`),
    family_name: problemWithName(draft.family_name),
    born_on: problemWithBirth(draft, departure, today),
  };
}

export interface Passengers {
  drafts: PassengerDraft[];
  /** For each draft. There are none while every field is empty. */
  problems: Problems[];
  isSound: boolean;
  onChange(drafts: PassengerDraft[]): void;
}

/** The party's fields. What was typed outlasts another flight, another quote and a change in the party. */
export function usePassengers(trip: Trip | undefined): Passengers {
  const [typed, onChange] = useState<PassengerDraft[]>([]);
  const blanks = trip ? blankPassengers(trip) : [];
  const today = useDateIn(0);
  const drafts = blanks.map((blank) => typed.find(({ title }) => title === blank.title) ?? blank);
  const problems =
    trip && namedIn(drafts)
      ? drafts.map((draft, at) => problemsOf(draft, drafts.slice(0, at), trip.departure_date, today))
      : [];
  return { drafts, problems, isSound: !problems.flatMap(Object.values).some(Boolean), onChange };
}

/** Nothing when no field is filled in. */
export function namedIn(drafts: PassengerDraft[]) {
  if (drafts.every(({ given_name, family_name, born_on }) => !(given_name + family_name + born_on).trim()))
    return undefined;
  return drafts.map(({ given_name, family_name, born_on }) => ({
    given_name: given_name.trim(),
    family_name: family_name.trim(),
    born_on: born_on || undefined,
  }));
}

interface Props extends Passengers {
  showsProblems: boolean;
  /** A purchase that has been sent. Its passengers are shown, and can't be changed. */
  sent: FlightPurchase | undefined;
}

export function PassengerFields({ drafts, problems, showsProblems, sent, onChange }: Props): ReactNode {
  return (
    <div className="@container space-y-3">
      {drafts.map((draft, at) => {
        const field = (name: Exclude<keyof PassengerDraft, 'title'>) => ({
          value: sent ? (sent.passengers?.[at]?.[name] ?? '') : draft[name],
          problem: showsProblems ? problems[at]?.[name] : undefined,
          onChange: (value: string) => onChange(drafts.with(at, { ...draft, [name]: value })),
        });
        return (
          <fieldset
            key={draft.title}
            disabled={sent !== undefined}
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
