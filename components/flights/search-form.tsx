import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DraftFields } from '@/components/forms/draft-fields';
import { type Draft, draftOf, problemsNamed } from '@/components/forms/fields';
import { Button } from '@/components/ui/button';
import { PANEL } from '@/components/ui/card';
import { Form } from '@/components/ui/field';
import type { RefusalError } from '@/lib/base/refusal';
import { type Trip, useSampleTrip } from './operations';
import { placeIn } from './places';
import { JOURNEY_FIELDS, ROUTE_FIELDS, TRIP_FIELDS, tripOf, tripValues } from './trip-fields';

interface Props {
  /** The search in the address, which the fields follow when it changes. */
  asked: Trip | undefined;
  /** Of that search. */
  refusal: RefusalError | undefined;
  busy: boolean;
  onSearch(trip: Trip): void;
}

export function SearchForm({ asked, refusal, busy, onSearch }: Props): ReactNode {
  const sample = useSampleTrip();
  const [over, values] = [JSON.stringify(asked), tripValues(asked ?? sample)];
  const [edits, setEdits] = useState<{ over: string; typed: Partial<Draft> }>({ over, typed: {} });
  // An airport keeps the name that it was chosen by.
  const isStillMeant = ([name, text = '']: [string, string | undefined]): boolean => placeIn(text) === values[name];
  if (edits.over !== over)
    setEdits({ over, typed: Object.fromEntries(Object.entries(edits.typed).filter(isStillMeant)) });
  const draft = draftOf(TRIP_FIELDS, (name) => edits.typed[name] ?? values[name]);
  const shared = {
    draft,
    problems: problemsNamed(TRIP_FIELDS, refusal),
    onChange: (typed: Draft) => setEdits({ over, typed }),
  };

  return (
    <Form
      aria-label="Search flights"
      className={`${PANEL} grid items-start gap-3 p-4 md:grid-cols-[1fr_auto]`}
      onSubmit={() => onSearch(tripOf(draft))}
    >
      <DraftFields fields={ROUTE_FIELDS} {...shared} />
      <div className="md:col-span-2">
        <DraftFields fields={JOURNEY_FIELDS} {...shared} />
      </div>
      {/* Beside the airports, where their suggestions can't cover it. */}
      <Button
        type="submit"
        variant="primary"
        icon={Search}
        busy={busy}
        className="md:col-start-2 md:row-start-1 md:mt-6"
      >
        Search
      </Button>
    </Form>
  );
}
