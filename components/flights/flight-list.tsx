import { Plane } from 'lucide-react';
import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { ReadingView } from '@/components/api/use-reading';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SelectField } from '@/components/ui/field';
import { formatDate, plural } from '@/components/ui/format';
import { type Filter, FilterBar } from '@/components/ui/list-card';
import { Empty } from '@/components/ui/states';
import { type Address, useAddress } from '@/components/ui/use-address';
import { FareChoices } from './fare-choices';
import { choiceFor, type ListedFlight, seatsIn, type Trip, useDayOfFlights, type Way, wayOf } from './operations';
import { Journey } from './option-list';
import { clockTime } from './time-axis';

const SHOWN = 8;
const FEW_SEATS = 9;
const STOPS = { 0: 'Nonstop', 1: 'At most one' };
const HOURS = { morning: ['00:00', '12:00'], afternoon: ['12:00', '18:00'], evening: ['18:00', '24:00'] } as const;
const ORDERS = {
  time: { title: 'Time of leaving', rank: ({ departs_at }: ListedFlight) => Date.parse(departs_at) },
  price: { title: 'Basic price', rank: ({ fares }: ListedFlight) => fares[0]?.total_minor ?? 0 },
  duration: { title: 'Duration', rank: ({ itinerary }: ListedFlight) => itinerary.duration_minutes },
};

const FILTERS: Filter[] = [
  { name: 'stops', label: 'Connections', choices: STOPS },
  {
    name: 'leaves',
    label: 'Leaves',
    choices: { morning: 'Before 12:00', afternoon: '12:00 – 18:00', evening: 'After 18:00' },
  },
];

const keysOf = <Key extends string>(record: Record<Key, unknown>): Key[] => Object.keys(record) as Key[];
const orderIn = (address: Address): keyof typeof ORDERS => address.choice('sort', keysOf(ORDERS)) ?? 'time';

function narrowed(flights: ListedFlight[], address: Address): ListedFlight[] {
  const mostStops = Number(address.choice('stops', Object.keys(STOPS)) ?? Infinity);
  const part = address.choice('leaves', keysOf(HOURS));
  const [from, to] = part ? HOURS[part] : ['00:00', '24:00'];
  const { rank } = ORDERS[orderIn(address)];
  return flights
    .filter(
      ({ stops, departs_at }) => stops <= mostStops && clockTime(departs_at) >= from && clockTime(departs_at) < to,
    )
    .sort((a, b) => rank(a) - rank(b));
}

function Flights({
  flights,
  currency,
  trip,
  way,
}: {
  flights: ListedFlight[];
  currency: string;
  trip: Trip;
  way: Way;
}): ReactNode {
  const address = useAddress();
  const chosen = choiceFor(address, way);
  const asked = address.wholeNumber('skip') ?? 0;
  const skip = asked < flights.length ? asked : 0;
  if (flights.length === 0) {
    return (
      <Empty icon={Plane} title="No flight matches">
        Loosen a filter to see more.
      </Empty>
    );
  }
  return (
    <>
      <ul aria-label="Flights" className="@container divide-y">
        {flights.slice(skip, skip + SHOWN).map((flight) => (
          <li
            key={flight.id}
            className="grid items-center gap-x-5 gap-y-2 px-4 py-3 @3xl:grid-cols-[minmax(0,1fr)_36rem]"
          >
            <div className="flex items-start justify-between gap-3">
              <Journey itinerary={flight.itinerary} />
              {flight.seats_left <= FEW_SEATS && (
                <Badge tone="warn">
                  {flight.seats_left === 0 ? 'Sold out' : `${plural(flight.seats_left, 'seat')} left`}
                </Badge>
              )}
            </div>
            <FareChoices
              {...{ flight, currency }}
              chosen={chosen?.id === flight.id ? chosen.fare : undefined}
              disabled={flight.seats_left < seatsIn(trip)}
              onChoose={(fare) => address.go({ [way]: `${flight.id}.${fare}`, option: undefined })}
            />
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap items-center justify-end gap-2 border-t px-4 py-3">
        <p className="mr-auto text-muted text-xs">
          {skip + 1}–{Math.min(skip + SHOWN, flights.length)} of {plural(flights.length, 'flight')}
        </p>
        <Button
          small
          disabled={skip === 0}
          onClick={() => address.go({ skip: Math.max(0, skip - SHOWN) || undefined })}
        >
          Previous flights
        </Button>
        <Button small disabled={skip + SHOWN >= flights.length} onClick={() => address.go({ skip: skip + SHOWN })}>
          More flights
        </Button>
      </div>
    </>
  );
}

/** The whole day's market for one direction of the trip, to choose a flight and a fare from. */
export function FlightList({ trip }: { trip: Trip }): ReactNode {
  const address = useAddress();
  const way = (trip.return_date && address.choice('way', ['back'] as const)) || 'out';
  const day = wayOf(trip, way);
  const reading = useDayOfFlights(day);
  const ways = Object.entries({ out: 'Outbound', back: 'Return' }).map(([one, title]) => (
    <Button
      key={one}
      small
      variant={one === way ? 'primary' : 'secondary'}
      aria-pressed={one === way}
      onClick={() => address.go({ way: one, skip: undefined })}
    >
      {title} flights
    </Button>
  ));
  return (
    <Card
      flush
      title="All flights"
      description={`${day.origin} to ${day.destination} on ${formatDate(day.departure_date)}. Prices are for the whole party; fees are for each seat or bag.`}
      actions={trip.return_date && ways}
    >
      <FilterBar cursor="skip" filters={FILTERS}>
        <SelectField
          label="Sort by"
          className="w-40 grow sm:grow-0"
          options={Object.entries(ORDERS).map(([name, { title }]) => [name, title])}
          value={orderIn(address)}
          onChange={(sort) => address.go({ sort, skip: undefined })}
        />
      </FilterBar>
      <ReadingView reading={reading} what="the flights">
        {({ flights, currency }, exchange) => (
          <>
            <Flights flights={narrowed(flights, address)} {...{ currency, trip, way }} />
            <div className="border-t px-4 py-3">
              <ExchangeView exchange={exchange} />
            </div>
          </>
        )}
      </ReadingView>
    </Card>
  );
}
