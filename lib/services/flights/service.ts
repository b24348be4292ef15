import { defineService } from '@/lib/kernel/operation';
import { orderOperations } from '@/lib/payments/orders/operations';
import type { Commerce } from '@/lib/payments/seller';
import { restoreAllowance } from '@/lib/sandbox/counters';
import { FLIGHT_MERCHANT, FLIGHTS_AGENT } from '@/lib/travel/trip';
import { ANONYMOUS_SEARCHES } from './allowance';
import { createCheckout } from './create-checkout';
import { getCheckout } from './get-checkout';
import { listFlights } from './list-flights';
import { flightOrders } from './orders/desk';
import { quoteFlights } from './quote-flights';
import { searchFlights } from './search-flights';
import { flightSeller } from './seller';

const seller = { ...flightSeller, orders: flightOrders };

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
      ...Object.values(orderOperations(commerce, seller)),
    ],
    async reset(unit) {
      const sandboxId = unit.sandbox.id;
      await restoreAllowance(unit, ANONYMOUS_SEARCHES);
      await unit.db.flightCabin.deleteMany({ where: { sandboxId } });
    },
  });
}

export const flights = { ...seller, agent: flightService };
