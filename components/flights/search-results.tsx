import { type ReactNode, useState } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import type { Credential, Exchange } from '@/components/api/use-operation';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatDate } from '@/components/ui/format';
import type { FlightOption, FlightSearch } from '@/lib/runtime/page-types';
import { CheckoutCard } from './checkout-card';
import { OptionList } from './option-list';

export function SearchResults({
  exchange,
  options,
}: {
  exchange: Exchange<FlightSearch>;
  options: FlightOption[];
}): ReactNode {
  const [selected, setSelected] = useState<FlightOption>();
  const [credential, setCredential] = useState<Credential>();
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
            <Button aria-pressed={option === selected} onClick={() => setSelected(option)}>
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
          chosen={credential}
          onChoose={setCredential}
          onSold={() => setSoldIds([...soldIds, selected.id])}
        />
      )}
    </>
  );
}
