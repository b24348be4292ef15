import type { Service } from '@/lib/kernel/operation';
import type { Rail } from '@/lib/payments/rails/rail';
import type { Till } from '@/lib/payments/till';
import { checkinService } from '@/lib/services/checkin/service';
import { dealService } from '@/lib/services/deals/service';
import { flightService } from '@/lib/services/flights/service';
import { curatorService } from '@/lib/services/hotels/curator/service';
import { stayOrders } from '@/lib/services/hotels/stays/orders';
import { venueServices } from '@/lib/services/hotels/venue/service';

export function createTill(rail: Rail): Till {
  return { rail, orders: stayOrders };
}

/** Every agent. Adding one here gives it A2A, MCP, REST, a card and its place in the documents. */
export function createServices(till: Till): Service[] {
  return [flightService(till), checkinService, dealService, curatorService, ...venueServices(till)];
}
