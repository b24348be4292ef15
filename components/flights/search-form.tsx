import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useDateIn } from '@/components/sandbox/clock';
import { Button } from '@/components/ui/button';
import { PANEL } from '@/components/ui/card';
import { SelectField, TextField } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { AirportField, airportCodeIn } from './airport-field';
import { type Trip, useSampleTrip } from './operations';

const PARTY_SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9];

export function SearchForm({ busy, onSearch }: { busy: boolean; onSearch(trip: Trip): void }): ReactNode {
  const sample = useSampleTrip();
  const today = useDateIn(0);
  const [origin, setOrigin] = useState(sample.origin);
  const [destination, setDestination] = useState(sample.destination);
  // Until a date is chosen, it follows the sandbox's clock.
  const [date = sample.departure_date, setDate] = useState<string>();
  const [adults, setAdults] = useState('1');

  return (
    <Form
      aria-label="Search flights"
      className={`${PANEL} grid items-end gap-3 p-4 md:grid-cols-[1fr_1fr_auto]`}
      onSubmit={() =>
        onSearch({
          origin: airportCodeIn(origin),
          destination: airportCodeIn(destination),
          departure_date: date,
          adults: Number(adults),
        })
      }
    >
      <AirportField label="From" value={origin} onChange={setOrigin} />
      <AirportField label="To" value={destination} onChange={setDestination} />
      <div className="grid grid-cols-[minmax(0,1fr)_5rem] items-end gap-3 md:grid-cols-[9.5rem_5rem_auto]">
        <TextField label="Departure" type="date" min={today} value={date} onChange={setDate} />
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
