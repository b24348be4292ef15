import type { ReactNode } from 'react';
import { ExchangeView } from '@/components/api/exchange-view';
import { RefusalNotice } from '@/components/api/refusal-notice';
import type { Exchange } from '@/components/api/use-operation';
import type { FlightCheckout } from '@/lib/runtime/page-types';
import { CheckoutChecks } from './checkout-checks';
import { Receipt } from './receipt';

interface Props {
  exchange: Exchange<FlightCheckout> | undefined;
  /** What stands above the outcome, such as the means to pay. */
  children: ReactNode;
}

/** How a checkout ended, beside the checks that decided it. */
export function CheckoutView({ exchange, children }: Props): ReactNode {
  return (
    <div className="grid gap-x-6 gap-y-4 xl:grid-cols-[minmax(0,1fr)_31rem]">
      <div className="min-w-0 space-y-4">
        {children}
        <RefusalNotice refusal={exchange?.refusal} />
        {exchange?.output && <Receipt purchase={exchange.output} />}
        {exchange && <ExchangeView exchange={exchange} />}
      </div>
      <CheckoutChecks exchange={exchange} />
    </div>
  );
}
