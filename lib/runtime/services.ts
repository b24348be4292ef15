import type { Service } from '@/lib/kernel/operation';
import type { Rail } from '@/lib/payments/rails/rail';
import { checkinService } from '@/lib/services/checkin/service';
import { dealService } from '@/lib/services/deals/service';
import { flightService } from '@/lib/services/flights/service';

/** Every agent. Adding one here gives it A2A, MCP, REST, a card and its place in the documents. */
export function createServices(rail: Rail): Service[] {
  return [flightService(rail), checkinService, dealService];
}
