import { type ReactNode, useState } from 'react';
import { RefusalNotice } from '@/components/api/refusal-notice';
import type { TripChange } from '@/components/errands/scripts';
import { BagsField } from '@/components/flights/bags-field';
import {
  type FareName,
  type FlightLeg,
  type ListedFlight,
  seatsIn,
  useDayOfFlights,
} from '@/components/flights/operations';
import { clockTime } from '@/components/flights/time-axis';
import { Button } from '@/components/ui/button';
import { Form, SelectField, TextField } from '@/components/ui/field';
import { plural } from '@/components/ui/format';
import { Failure } from '@/components/ui/states';
import { daysBetween } from '@/lib/base/clock';
import { formatMoney } from '@/lib/base/money';
import type { FlightGoods } from '@/lib/runtime/page-types';

const FARES: FareName[] = ['basic', 'standard', 'flex'];

interface Props {
  goods: FlightGoods;
  legs: FlightLeg[];
  /** The one of them to change. */
  leg: FlightLeg;
  busy: boolean;
  onAsk(change: Omit<TripChange, 'order_id'>): void;
}

function describeFlight(
  { departs_at, arrives_at, stops, fares }: ListedFlight,
  fare: FareName,
  currency: string,
): string {
  const days = daysBetween(departs_at, arrives_at);
  const price = formatMoney(fares.find((one) => one.fare === fare)?.total_minor ?? 0, currency);
  return `${clockTime(departs_at)} – ${clockTime(arrives_at)}${days > 0 ? ` +${days} d` : ''}, ${stops > 0 ? plural(stops, 'stop') : 'nonstop'}, ${price}`;
}

export function TripChangeForm({ goods, legs, leg, busy, onAsk }: Props): ReactNode {
  const [date, setDate] = useState(leg.departs_at.slice(0, 10));
  const [picked, setPicked] = useState(leg.id);
  const [fare, setFare] = useState(leg.fare);
  const [bags, setBags] = useState(goods.bags ?? 0);
  const { adults, children, infants } = goods;
  const { origin, destination, cabin } = leg;
  // A year that is still being typed is not yet a date to ask about.
  const day = { origin, destination, departure_date: date, adults, children, infants, cabin };
  const { data, error } = useDayOfFlights(/^2\d{3}-/.test(date) ? day : undefined);
  const flights =
    data?.output?.flights.filter(({ id, seats_left }) => id === leg.id || seats_left >= seatsIn(goods)) ?? [];
  const id = (flights.find((flight) => flight.id === picked) ?? flights[0])?.id;
  const ask = (): void => {
    if (id) onAsk({ bags, flights: legs.map((one) => (one === leg ? { id, fare } : { id: one.id, fare: one.fare })) });
  };
  return (
    <Form
      aria-label={`Change ${origin} to ${destination}`}
      className="space-y-3 rounded-md border bg-canvas p-3"
      onSubmit={ask}
    >
      <div className="flex flex-wrap items-end gap-3">
        <TextField label="Day" type="date" className="w-40 grow sm:grow-0" value={date} onChange={setDate} />
        <SelectField label={`Flight from ${origin}`} className="grow basis-64" value={id ?? ''} onChange={setPicked}>
          {flights.map((flight) => (
            <option key={flight.id} value={flight.id}>
              {describeFlight(flight, fare, data?.output?.currency ?? 'EUR')}
              {flight.id === leg.id && ' (yours)'}
            </option>
          ))}
        </SelectField>
        <SelectField
          label="Fare"
          className="w-32"
          value={fare}
          onChange={(chosen) => setFare(chosen as FareName)}
          options={FARES}
        />
        <BagsField seats={seatsIn(goods)} value={bags} onChange={setBags} />
        <Button type="submit" variant="primary" busy={busy} disabled={!id}>
          Ask to change
        </Button>
      </div>
      <RefusalNotice refusal={data?.refusal} />
      <Failure title="The flights could not be listed" error={error} />
    </Form>
  );
}
