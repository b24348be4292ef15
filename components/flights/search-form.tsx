import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useDateIn } from '@/components/sandbox/clock';
import { Button } from '@/components/ui/button';
import { PANEL } from '@/components/ui/card';
import { SelectField, TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { AirportField } from './airport-field';
import { type Trip, useSampleTrip } from './operations';
import { placeIn } from './places';

const PARTY_SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9];

interface Props {
  /** The search in the address, which the fields follow when it changes. */
  asked: Trip | undefined;
  busy: boolean;
  onSearch(trip: Trip): void;
}

export function SearchForm({ asked, busy, onSearch }: Props): ReactNode {
  const sample = useSampleTrip();
  // West of Greenwich it can still be yesterday.
  const earliest = useDateIn(-1);
  const [origin, setOrigin] = useState(sample.origin);
  const [destination, setDestination] = useState(sample.destination);
  // Until a date is chosen, it follows the sandbox's clock.
  const [date = sample.departure_date, setDate] = useState<string>();
  const [adults, setAdults] = useState('1');

  const [followed, setFollowed] = useState<string>();
  if (JSON.stringify(asked) !== followed) {
    setFollowed(JSON.stringify(asked));
    const trip = asked ?? sample;
    if (placeIn(origin) !== trip.origin) setOrigin(trip.origin);
    if (placeIn(destination) !== trip.destination) setDestination(trip.destination);
    setDate(asked?.departure_date);
    setAdults(String(trip.adults ?? 1));
  }

  return (
    <Form
      aria-label="Search flights"
      className={`${PANEL} grid items-end gap-3 p-4 md:grid-cols-[1fr_1fr_auto]`}
      onSubmit={() =>
        onSearch({
          origin: placeIn(origin),
          destination: placeIn(destination),
          departure_date: date,
          adults: Number(adults),
        })
      }
    >
      <AirportField label="From" value={origin} onChange={setOrigin} />
      <AirportField label="To" value={destination} onChange={setDestination} />
      <div className="grid grid-cols-[minmax(0,1fr)_5rem] items-end gap-3 md:grid-cols-[9.5rem_5rem_auto]">
        <TextField label="Departure" type="date" min={earliest} value={date} onChange={setDate} />
        <SelectField label="Adults" value={adults} onChange={setAdults}>
          {PARTY_SIZES.map((size) => (
            <option key={size}>{size}</option>
          ))}
        </SelectField>
        <Button type="submit" variant="primary" icon={Search} busy={busy} className="max-md:col-span-2">
          Search
        </Button>
      </div>
    </Form>
  );
}
