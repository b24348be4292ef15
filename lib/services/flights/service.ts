import { defineService } from '@/lib/kernel/operation';
import type { Commerce } from '@/lib/payments/seller';
import { restoreAllowance } from '@/lib/sandbox/counters';
import { FLIGHT_MERCHANT, FLIGHTS_AGENT } from '@/lib/travel/trip';
import { ANONYMOUS_SEARCHES } from './allowance';
import { createCheckout } from './create-checkout';
import { getCheckout } from './get-checkout';
import { listFlights } from './list-flights';
import { LOOKING_AT_THE_ORDER } from './orders/alter';
import { cancelOrder } from './orders/cancel-order';
import { changeOrder } from './orders/change-order';
import { getOrder, listOrders } from './orders/read-orders';
import { getOrderConsentStatus, requestOrderConsent } from './orders/request-consent';
import { quoteFlights } from './quote-flights';
import { searchFlights } from './search-flights';
import { flightSeller } from './seller';

function flightService(commerce: Commerce) {
  return defineService({
    id: FLIGHTS_AGENT,
    name: flightSeller.name,
    merchantId: FLIGHT_MERCHANT,
    description:
      'Sells simulated flights between real airports. Search for signed quotes, then buy one under a mandate from your person. ' +
      'An order can be changed or cancelled with their approval. No ticket is issued and no real money moves.',
    tags: ['travel', 'flights', 'commerce'],
    queries: ['find a flight from Madrid to London', 'buy the cheapest flight within my budget'],
    operations: [
      searchFlights,
      createCheckout(commerce),
      getCheckout,
      listFlights,
      quoteFlights,
      getOrder,
      listOrders,
      requestOrderConsent,
      getOrderConsentStatus,
      changeOrder(commerce),
      cancelOrder(commerce),
    ],
    async reset(unit) {
      const sandboxId = unit.sandbox.id;
      await restoreAllowance(unit, ANONYMOUS_SEARCHES);
      await unit.db.order.updateMany({ where: { sandboxId, merchantId: FLIGHT_MERCHANT }, data: { cleared: true } });
      await unit.db.flightCabin.deleteMany({ where: { sandboxId } });
    },
  });
}

export const flights = { ...flightSeller, looking: LOOKING_AT_THE_ORDER, agent: flightService };
