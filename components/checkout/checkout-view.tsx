import type { ReactNode } from 'react';
import type { Exchange } from '@/components/api/use-operation';
import { type Errand, ErrandView } from '@/components/errands/errand';
import type { FlightPurchase } from '@/components/errands/scripts';
import type { FlightCheckout } from '@/lib/runtime/page-types';
import { CheckoutChecks } from './checkout-checks';
import { Receipt } from './receipt';

interface Props {
  /** One that buys a flight. */
  errand: Errand;
  /** What stands above the outcome, such as the means to pay. */
  children: ReactNode;
}

/** How a checkout ended, beside the checks that decided it. */
export function CheckoutView({ errand, children }: Props): ReactNode {
  const exchange = errand.exchanges?.at(-1) as Exchange<FlightCheckout> | undefined;
  return (
    <div className="grid gap-x-6 gap-y-4 xl:grid-cols-[minmax(0,1fr)_31rem]">
      <div className="min-w-0 space-y-4">
        {children}
        <ErrandView errand={errand}>
          {exchange?.output && (
            <Receipt purchase={exchange.output} isRepeat={(errand.terms as FlightPurchase).isRepeat} />
          )}
        </ErrandView>
      </div>
      <CheckoutChecks exchange={exchange} />
    </div>
  );
}
