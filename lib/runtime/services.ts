import type { Rail } from '@/lib/payments/rails/rail';
import type { Shop } from '@/lib/payments/sessions/session';
import type { Till } from '@/lib/payments/till';
import { checkinService } from '@/lib/services/checkin/service';
import { dealService } from '@/lib/services/deals/service';
import { flightService, flightShop } from '@/lib/services/flights/service';
import { curatorService } from '@/lib/services/hotels/curator/service';
import { stayOrders } from '@/lib/services/hotels/stays/orders';
import { venueServices, venueShops } from '@/lib/services/hotels/venue/service';
import { walletService } from '@/lib/services/wallet/service';

export function createTill(rail: Rail): Till {
  return { rail, orders: stayOrders };
}

/** Every agent. Adding one here gives it A2A, MCP, REST, a card and its place in the documents. */
export function createServices(till: Till) {
  const [flights, venues] = [flightService(till), venueServices(till)];
  const sellerName = (merchantId: string): string => (venues.find(({ id }) => id === merchantId) ?? flights).name;
  return [flights, walletService(sellerName), checkinService, dealService, curatorService, ...venues];
}

/** The sellers that UCP serves. The first is also served at a sandbox's base. */
export function createShops(till: Till): Shop[] {
  return [flightShop(till), ...venueShops(till)];
}
