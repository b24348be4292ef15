import { defineService } from '@/lib/kernel/operation';
import type { Shop } from '@/lib/payments/sessions/session';
import type { Till } from '@/lib/payments/till';
import { restoreAllowance } from '@/lib/sandbox/counters';
import { ANONYMOUS_SEARCHES } from './allowance';
import { createCheckout } from './create-checkout';
import { fixtureFares } from './fares/fixture';
import { getCheckout } from './get-checkout';
import { searchFlights } from './search-flights';
import { FLIGHT_MERCHANT, FLIGHTS_AGENT } from './seller';

const NAME = 'Fareground Flights';

export const flightShop = (till: Till): Shop => ({
  agentId: FLIGHTS_AGENT,
  merchantId: FLIGHT_MERCHANT,
  name: NAME,
  till,
});

export function flightService(till: Till) {
  return defineService({
    id: FLIGHTS_AGENT,
    name: NAME,
    merchantId: FLIGHT_MERCHANT,
    description:
      'Sells simulated flights between real airports. Search for signed quotes, then buy one under a mandate from your person. ' +
      'No ticket is issued and no real money moves.',
    tags: ['travel', 'flights', 'commerce'],
    queries: ['find a flight from Madrid to London', 'buy the cheapest flight within my budget'],
    operations: [searchFlights(fixtureFares), createCheckout(till), getCheckout],
    reset: (unit) => restoreAllowance(unit, ANONYMOUS_SEARCHES),
  });
}
