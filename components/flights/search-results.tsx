import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { useOwned } from '@/components/api/queries';
import type { Exchange } from '@/components/api/use-operation';
import { flightIn } from '@/components/orders/goods';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatDate } from '@/components/ui/format';
import { useAddress } from '@/components/ui/use-address';
import type { FlightOption, FlightSearch, OrderView } from '@/lib/runtime/page-types';
import { CheckoutCard } from './checkout-card';
import { isSameFlight, type Trip } from './operations';
import { OptionList } from './option-list';

interface Props {
  exchange: Exchange;
  search: FlightSearch;
  trip: Trip;
}

export function SearchResults({ exchange, search: { options, merchant_id }, trip }: Props): ReactNode {
  const address = useAddress();
  const selected = options.find(({ basis }) => basis === address.get('option'));
  const { data, isLoading } = useOwned('GET /orders', {
    merchant_id,
    mentions: options[0]?.itinerary.segments[0]?.departs_at.slice(0, 10),
  });
  // By the flight, since a search from another tab, or for another agent, has other quotes.
  const ordersFor = ({ itinerary }: FlightOption): OrderView[] =>
    data?.orders.filter((order) => {
      const flight = flightIn(order);
      return (
        flight?.legs?.[0]?.itinerary &&
        flight.adults === (trip.adults ?? 1) &&
        isSameFlight(flight.legs?.[0]?.itinerary, itinerary)
      );
    }) ?? [];
  const isBought = (option: FlightOption): boolean => ordersFor(option).some(({ state }) => state === 'confirmed');
  const legs = options[0]?.itinerary.segments ?? [];
  const [first, last] = [legs[0], legs.at(-1)];
  if (!first || !last) return null;

  return (
    <>
      <Card
        flush
        title={`${first.origin} to ${last.destination}, ${formatDate(first.departs_at)}`}
        actions={<p className="text-muted text-xs">Times are local. The timeline keeps {first.origin} time.</p>}
      >
        <OptionList
          options={options}
          selectedId={selected?.id}
          soldIds={options.filter(isBought).map(({ id }) => id)}
          action={(option) => (
            <Button aria-pressed={option === selected} onClick={() => address.amend({ option: option.basis })}>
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
          option={selected}
          trip={trip}
          merchantId={merchant_id}
          orders={ordersFor(selected)}
        />
      )}
    </>
  );
}
