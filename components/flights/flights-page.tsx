'use client';

import { Plane } from 'lucide-react';
import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { RefusalNotice } from '@/components/api/refusal-notice';
import type { Operation } from '@/components/api/use-operation';
import { PANEL } from '@/components/ui/card';
import { Page } from '@/components/ui/page';
import { Empty, Failure, Loading } from '@/components/ui/states';
import { useFlightSearch } from './operations';
import { SearchForm } from './search-form';
import { SearchResults } from './search-results';

function SearchOutcome({
  search: { data, error, isIdle, isPending },
}: {
  search: Operation<'search_flights'>;
}): ReactNode {
  if (data?.output?.options.length)
    return <SearchResults key={data.output.correlation_id} exchange={data} options={data.output.options} />;
  return (
    <div className={`${PANEL} space-y-4 p-4`}>
      {isIdle && (
        <Empty icon={Plane} title="Search between any two airports">
          You get the cheapest and the fastest itinerary, each a signed quote that lasts ten minutes.
        </Empty>
      )}
      {data?.output && (
        <Empty icon={Plane} title="No flights are on sale">
          The seller has nothing for this route and date.
        </Empty>
      )}
      {isPending && <Loading what="flights" />}
      <Failure title="The search failed" error={error} />
      <RefusalNotice refusal={data?.refusal} />
      {data && <ExchangeView exchange={data} />}
    </div>
  );
}

export function FlightsPage(): ReactNode {
  const search = useFlightSearch();
  return (
    <Page
      title="Flights"
      lead="Search and buy through the same endpoints that agents call. The airports are real; airlines and fares are simulated."
    >
      <SearchForm busy={search.isPending} onSearch={(input) => search.mutate({ input })} />
      <SearchOutcome search={search} />
      <p className="text-muted text-xs">
        Airport data from{' '}
        <a className="link" href="https://www.npmjs.com/package/airport-data-js">
          airport-data-js
        </a>
        , under{' '}
        <a className="link" href="https://creativecommons.org/licenses/by/4.0/">
          CC BY 4.0
        </a>
        . City names from{' '}
        <a className="link" href="https://ourairports.com/data/">
          OurAirports
        </a>
        .
      </p>
    </Page>
  );
}
