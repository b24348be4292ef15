import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { problemAt } from '@/components/api/refusal-wording';
import { useDateIn } from '@/components/sandbox/clock';
import { Button } from '@/components/ui/button';
import { PANEL } from '@/components/ui/card';
import { SelectField, TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import type { RefusalError } from '@/lib/base/refusal';
import { AirportField } from './airport-field';
import { CountField } from './count-field';
import { CABIN_TITLES, type Cabin, type Trip, useSampleTrip } from './operations';
import { placeIn } from './places';

const MOST_SEATS = 9;
export const SEARCH_FIELDS = ['origin', 'destination', 'departure_date', 'return_date'];

const restOf = ({ adults = 1, return_date = '', children = 0, infants = 0, cabin = 'economy' }: Trip) => ({
  adults,
  return_date,
  children,
  infants,
  cabin,
});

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
  // West of Greenwich it can still be yesterday.
  const earliest = useDateIn(-1);
  const [origin, setOrigin] = useState(sample.origin);
  const [destination, setDestination] = useState(sample.destination);
  // Until a date is chosen, it follows the sandbox's clock.
  const [date = sample.departure_date, setDate] = useState<string>();
  const [rest, setRest] = useState(restOf(sample));
  const change = (part: Partial<typeof rest>): void => setRest({ ...rest, ...part });

  const [followed, setFollowed] = useState<string>();
  if (JSON.stringify(asked) !== followed) {
    setFollowed(JSON.stringify(asked));
    const trip = asked ?? sample;
    if (placeIn(origin) !== trip.origin) setOrigin(trip.origin);
    if (placeIn(destination) !== trip.destination) setDestination(trip.destination);
    setDate(asked?.departure_date);
    setRest(restOf(trip));
  }

  return (
    <Form
      aria-label="Search flights"
      className={`${PANEL} grid items-start gap-3 p-4 md:grid-cols-[1fr_1fr_auto]`}
      onSubmit={() =>
        onSearch({
          origin: placeIn(origin),
          destination: placeIn(destination),
          departure_date: date,
          adults: rest.adults,
          // What is as usual is left out, so that the address stays short.
          return_date: rest.return_date || undefined,
          children: rest.children || undefined,
          infants: rest.infants || undefined,
          cabin: rest.cabin === 'economy' ? undefined : rest.cabin,
        })
      }
    >
      <AirportField label="From" value={origin} problem={problemAt(refusal, 'origin')} onChange={setOrigin} />
      <AirportField
        label="To"
        value={destination}
        problem={problemAt(refusal, 'destination')}
        onChange={setDestination}
      />
      <div className="grid grid-cols-6 items-start gap-3 md:col-span-3 lg:grid-cols-[1fr_1fr_5rem_5rem_5rem_1fr]">
        <TextField
          label="Departure"
          type="date"
          className="max-lg:col-span-3"
          min={earliest}
          value={date}
          problem={problemAt(refusal, 'departure_date')}
          onChange={setDate}
        />
        <TextField
          label="Return (optional)"
          type="date"
          className="max-lg:col-span-3"
          min={date}
          value={rest.return_date}
          problem={problemAt(refusal, 'return_date')}
          onChange={(return_date) => change({ return_date })}
        />
        <CountField
          label="Adults"
          className="max-lg:col-span-2"
          least={1}
          most={MOST_SEATS}
          value={rest.adults}
          onChange={(adults) => change({ adults })}
        />
        <CountField
          label="Children"
          className="max-lg:col-span-2"
          most={MOST_SEATS - 1}
          value={rest.children}
          onChange={(children) => change({ children })}
        />
        <CountField
          label="Infants"
          className="max-lg:col-span-2"
          most={MOST_SEATS}
          value={rest.infants}
          onChange={(infants) => change({ infants })}
        />
        <SelectField
          label="Cabin"
          className="max-lg:col-span-6"
          value={rest.cabin}
          onChange={(cabin) => change({ cabin: cabin as Cabin })}
        >
          {Object.entries(CABIN_TITLES).map(([cabin, title]) => (
            <option key={cabin} value={cabin}>
              {title}
            </option>
          ))}
        </SelectField>
      </div>
      {/* Beside the airports, where their suggestions can't cover it. */}
      <Button
        type="submit"
        variant="primary"
        icon={Search}
        busy={busy}
        className="md:col-start-3 md:row-start-1 md:mt-6"
      >
        Search
      </Button>
    </Form>
  );
}
