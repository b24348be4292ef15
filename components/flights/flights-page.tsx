'use client';

import { Plane } from 'lucide-react';
import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { RefusalNotice } from '@/components/api/refusal-notice';
import { type Reading, useKeptSearch } from '@/components/api/use-reading';
import { draftOf, pathsOf } from '@/components/forms/fields';
import { Card, CHOICE, PANEL } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { Empty, Failure, Loading } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import type { FlightSearch } from '@/lib/runtime/page-types';
import { ChosenTrip } from './chosen-trip';
import { FlightList } from './flight-list';
import type { Trip } from './operations';
import { type Passengers, usePassengers } from './passenger-fields';
import { type Place, usePlace } from './places';
import { SearchForm } from './search-form';
import { SearchResults } from './search-results';
import { TRIP_FIELDS, tripOf, tripValues } from './trip-fields';

function SearchOutcome({
  reading: { data, error, isFetching },
  trip,
  passengers,
}: {
  reading: Reading<FlightSearch>;
  trip: Trip | undefined;
  passengers: Passengers;
}): ReactNode {
  if (trip && !isFetching && !error && data?.output?.options.length)
    return (
      <SearchResults key={data.output.correlation_id} exchange={data} search={data.output} {...{ trip, passengers }} />
    );
  return (
    <div className={`${PANEL} space-y-4 p-4`}>
      {!trip && (
        <Empty icon={Plane} title="Search between any two airports">
          You get the cheapest and the fastest itinerary, each a signed quote that lasts ten minutes, and then every
          flight of the day with its fares.
        </Empty>
      )}
      {isFetching && <Loading what="flights" />}
      {!isFetching && <Failure title="The search failed" error={error} />}
      {data && !isFetching && !error && (
        <>
          {data.output && (
            <Empty icon={Plane} title="No flights are on sale">
              The seller has nothing for this party, route and date.
            </Empty>
          )}
          <RefusalNotice refusal={data.refusal} fields={pathsOf(TRIP_FIELDS)} />
          <ExchangeView exchange={data} />
        </>
      )}
    </div>
  );
}

function WhichAirport({ place, onChoose }: { place: Place; onChoose(code: string): void }): ReactNode {
  if (place.choices.length === 0) return null;
  return (
    <Card title={`Which airport do you mean by “${place.typed}”?`}>
      <ul className="grid gap-2 sm:grid-cols-2 xl:grid-cols-4">
        {place.choices.map(({ code, name, city, country }) => (
          <li key={code} className="grid">
            <button type="button" className={`${CHOICE} px-3 py-2`} onClick={() => onChoose(code)}>
              <code className="font-semibold">{code}</code> {name}
              <span className="block text-muted text-xs">{[city, country].filter(Boolean).join(', ')}</span>
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function FlightsPage(): ReactNode {
  const address = useAddress();
  const asked = (address.get('adults') ?? address.get('date')) ? tripOf(draftOf(TRIP_FIELDS, address.get)) : undefined;
  const [from, to] = [usePlace(asked?.origin ?? ''), usePlace(asked?.destination ?? '')];
  const trip =
    asked && from.code !== undefined && to.code !== undefined
      ? { ...asked, origin: from.code, destination: to.code }
      : undefined;
  const passengers = usePassengers(trip);
  const { reading, renew } = useKeptSearch('flights', 'search_flights', trip);

  function search(wanted: Trip): void {
    const isSame = JSON.stringify(wanted) === JSON.stringify(asked);
    const hasCodes = [wanted.origin, wanted.destination].every((place) => /^[A-Z]{3}$/.test(place));
    const searched = isSame ? trip : hasCodes ? wanted : undefined;
    // Its failure is shown by the reading.
    if (searched) renew(searched).catch(() => undefined);
    const unchosen = Object.fromEntries(
      ['option', 'out', 'back', 'way', 'skip', 'bags'].map((name) => [name, undefined]),
    );
    address.go({ ...tripValues(wanted), ...unchosen });
  }

  return (
    <Page
      title="Flights"
      lead="Search and buy through the same endpoints that agents call. The airports are real; airlines and fares are simulated."
    >
      <SearchForm asked={asked} refusal={reading.data?.refusal} busy={reading.isFetching} onSearch={search} />
      <WhichAirport place={from} onChoose={(origin) => asked && search({ ...asked, origin })} />
      <WhichAirport place={to} onChoose={(destination) => asked && search({ ...asked, destination })} />
      {(trip || !asked) && <SearchOutcome {...{ reading, trip, passengers }} />}
      {trip && reading.data?.output && (
        <>
          <FlightList trip={trip} />
          <ChosenTrip trip={trip} passengers={passengers} />
        </>
      )}
      <p className="text-muted text-xs">
        Airport data from{' '}
        <a className="link" href="https://www.npmjs.com/package/airport-data-js">
          airport-data-js
        </a>
        , under{' '}
        <a className="link" href="https://creativecommons.org/licenses/by/4.0/">
          CC BY 4.0
        </a>
        . Place names from{' '}
        <a className="link" href="https://ourairports.com/data/">
          OurAirports
        </a>
        .
      </p>
    </Page>
  );
}
