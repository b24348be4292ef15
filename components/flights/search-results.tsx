import { type ReactNode, useState } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import type { Exchange } from '@/components/api/use-operation';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatDate } from '@/components/ui/format';
import { useAddress } from '@/components/ui/use-address';
import type { FlightSearch } from '@/lib/runtime/page-types';
import { CheckoutCard } from './checkout-card';
import type { Trip } from './operations';
import { OptionList } from './option-list';

interface Props {
  exchange: Exchange;
  search: FlightSearch;
  trip: Trip;
}

export function SearchResults({ exchange, search: { options, merchant_id }, trip }: Props): ReactNode {
  const address = useAddress();
  const selected = options.find(({ basis }) => basis === address.get('option'));
  const [soldIds, setSoldIds] = useState<string[]>([]);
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
          soldIds={soldIds}
          action={(option) => (
            <Button aria-pressed={option === selected} onClick={() => address.amend({ option: option.basis })}>
              Check out
            </Button>
          )}
        />
        <div className="border-t px-4 py-3">
          <ExchangeView exchange={exchange} />
        </div>
      </Card>
      {selected && (
        <CheckoutCard
          key={selected.id}
          option={selected}
          trip={trip}
          merchantId={merchant_id}
          onSold={() => setSoldIds([...soldIds, selected.id])}
        />
      )}
    </>
  );
}
