import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { type Exchange, useCall } from '@/components/api/use-operation';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatDate } from '@/components/ui/format';
import { useAddress } from '@/components/ui/use-address';
import type { FlightOption, FlightSearch } from '@/lib/runtime/page-types';
import { CheckoutCard } from './checkout-card';
import { flightsIn, flightsOf, type Trip, useOrdersOf } from './operations';
import { BASIS_TITLES, OptionList } from './option-list';
import type { Passengers } from './passenger-fields';

interface Props {
  exchange: Exchange;
  search: FlightSearch;
  trip: Trip;
  passengers: Passengers;
}

export function SearchResults({ exchange, search: { options, merchant_id }, trip, passengers }: Props): ReactNode {
  const address = useAddress();
  const selected = options.find(({ basis }) => basis === address.get('option'));
  const call = useCall();
  const { ordersFor, isLoading } = useOrdersOf(trip);
  const isBought = (option: FlightOption): boolean =>
    ordersFor(option).some((order) => order.state === 'confirmed' && flightsIn(order) === flightsOf(option));
  const legs = options[0]?.itinerary.segments ?? [];
  const [first, last] = [legs[0], legs.at(-1)];
  if (!first || !last) return null;

  return (
    <>
      <Card
        flush
        title={`${first.origin} to ${last.destination}, ${formatDate(first.departs_at)}${trip.return_date ? `, and back on ${formatDate(trip.return_date)}` : ''}`}
        description="At the basic fare, which has no checked bag and no refund."
        actions={<p className="text-muted text-xs">Times are local. A timeline keeps the time of where it begins.</p>}
      >
        <OptionList
          options={options}
          selectedId={selected?.id}
          soldIds={options.filter(isBought).map(({ id }) => id)}
          action={(option) => (
            <Button
              aria-pressed={option === selected}
              onClick={() => address.amend({ option: option.basis, out: undefined, back: undefined })}
            >
              {isBought(option) ? 'Receipt' : 'Check out'}
            </Button>
          )}
        />
        <div className="border-t px-4 py-3">
          <ExchangeView exchange={exchange} />
        </div>
      </Card>
      {selected && !isLoading && (
        <CheckoutCard
          key={selected.id}
          title={`Checkout: ${BASIS_TITLES[selected.basis].toLowerCase()} option`}
          offered={selected}
          requote={async (credential) =>
            (await call('flights', 'search_flights', trip, credential)).output?.options.find(
              (option) => flightsOf(option) === flightsOf(selected),
            )
          }
          passengers={passengers}
          merchantId={merchant_id}
          orders={ordersFor(selected)}
        />
      )}
    </>
  );
}
