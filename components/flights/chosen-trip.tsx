import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { useCall } from '@/components/api/use-operation';
import { ReadingView, useKeptSearch } from '@/components/api/use-reading';
import { Countdown } from '@/components/sandbox/clock';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/states';
import { useAddress } from '@/components/ui/use-address';
import { BagsField } from './bags-field';
import { BookedLeg } from './booked-leg';
import { CheckoutCard } from './checkout-card';
import { choiceFor, seatsIn, type Trip, useOrdersOf } from './operations';
import type { Passengers } from './passenger-fields';

/** The flights that were chosen from the list, quoted with their bags, and their checkout. */
export function ChosenTrip({ trip, passengers }: { trip: Trip; passengers: Passengers }): ReactNode {
  const address = useAddress();
  const call = useCall();
  const choices = [choiceFor(address, 'out'), ...(trip.return_date ? [choiceFor(address, 'back')] : [])];
  const flights = choices.filter((choice) => choice !== undefined);
  const bags = address.wholeNumber('bags') ?? 0;
  const input = flights.length === choices.length ? { flights, bags } : undefined;
  const { reading, renew } = useKeptSearch('flights', 'quote_flights', input);
  const quote = reading.data?.output;
  const { ordersFor, isLoading } = useOrdersOf(trip);
  if (flights.length === 0) return null;
  if (!input) {
    const [way, which] = choices[0] ? ['back', 'return'] : ['out', 'outbound'];
    const choose = <Button onClick={() => address.go({ way, skip: undefined })}>Show {which} flights</Button>;
    const isShown = way === (address.get('way') ?? 'out');
    // It follows the screen only while the list shows the other direction, since it covers flights.
    return (
      <div className={isShown ? undefined : 'sticky bottom-3 rounded-md shadow-lg'}>
        <Notice tone="accent" title={`Now choose the ${which} flight`} actions={!isShown && choose} />
      </div>
    );
  }

  const again = (
    <Button small busy={reading.isFetching} onClick={() => renew(input).catch(() => undefined)}>
      Quote again
    </Button>
  );
  return (
    <>
      <Card title="Your choice" description={quote && <Countdown until={quote.expires_at} />} actions={quote && again}>
        <BagsField
          seats={seatsIn(trip)}
          value={bags}
          onChange={(count) => address.amend({ bags: count || undefined })}
        />
        <ReadingView reading={reading} what="the quote">
          {({ flights: legs, currency }, exchange) => (
            <>
              <div className="grid gap-4 md:grid-cols-2">
                {legs.map((leg) => (
                  <BookedLeg key={leg.id} {...{ leg, currency }} />
                ))}
              </div>
              <ExchangeView exchange={exchange} />
            </>
          )}
        </ReadingView>
      </Card>
      {quote && !isLoading && (
        <CheckoutCard
          key={quote.id}
          title="Checkout: your choice"
          offered={quote}
          passengers={passengers}
          merchantId={quote.merchant_id}
          orders={ordersFor(quote)}
          requote={async (credential) => (await call('flights', 'quote_flights', input, credential)).output}
        />
      )}
    </>
  );
}
