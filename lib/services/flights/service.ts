import { defineService } from '@/lib/kernel/operation';
import type { Commerce } from '@/lib/payments/seller';
import { restoreAllowance } from '@/lib/sandbox/counters';
import { ANONYMOUS_SEARCHES } from './allowance';
import { createCheckout } from './create-checkout';
import { fixtureFares } from './fares/fixture';
import { getCheckout } from './get-checkout';
import { searchFlights } from './search-flights';
import { FLIGHT_MERCHANT, FLIGHTS_AGENT, flightSeller } from './seller';

function flightService(commerce: Commerce) {
  return defineService({
    id: FLIGHTS_AGENT,
    name: flightSeller.name,
    merchantId: FLIGHT_MERCHANT,
    description:
      'Sells simulated flights between real airports. Search for signed quotes, then buy one under a mandate from your person. ' +
      'No ticket is issued and no real money moves.',
    tags: ['travel', 'flights', 'commerce'],
    queries: ['find a flight from Madrid to London', 'buy the cheapest flight within my budget'],
    operations: [searchFlights(fixtureFares), createCheckout(commerce), getCheckout],
    reset: (unit) => restoreAllowance(unit, ANONYMOUS_SEARCHES),
  });
}

export const flights = { ...flightSeller, agent: flightService };
