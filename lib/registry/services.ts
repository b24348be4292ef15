import { duffelOperations } from '@/lib/duffel/operations';
import type { Service } from '@/lib/kernel/operation';
import type { Rail } from '@/lib/payments/rails/rail';
import { simulationRail } from '@/lib/payments/rails/simulation';
import type { SellingAgent } from '@/lib/payments/seller';
import { ucpOperations } from '@/lib/protocols/ucp/operations';
import { checkinService } from '@/lib/services/checkin/service';
import { dealService } from '@/lib/services/deals/service';
import { flights } from '@/lib/services/flights/service';
import { curatorService } from '@/lib/services/hotels/curator/service';
import { venues } from '@/lib/services/hotels/venue/service';
import { shop } from '@/lib/services/shop/service';
import { walletService } from '@/lib/services/wallet/service';

/** A seller listed here is sold over every protocol, struck by every fault and graded. The first is the default. */
export const SELLERS = [flights, ...venues, shop];

const otherServices = (sellers: readonly SellingAgent[]) => [
  walletService(sellers),
  checkinService,
  dealService,
  curatorService,
];

/** Each built-in agent, with its operations as types. */
export type BuiltInService = ReturnType<(typeof SELLERS)[number]['agent']> | ReturnType<typeof otherServices>[number];

/** Every agent. Each gets A2A, MCP, REST, a card and its place in the documents. */
export function createServices(rail: Rail = simulationRail, sellers: readonly SellingAgent[] = SELLERS): Service[] {
  const commerce = { rail, sellers };
  const selling = sellers.map((seller): Service => {
    const agent = seller.agent(commerce);
    return {
      ...agent,
      unlisted: [
        ...ucpOperations(commerce, seller),
        ...(seller.merchantId === flights.merchantId ? Object.values(duffelOperations(commerce)) : []),
      ],
      async reset(unit) {
        const where = { sandboxId: unit.sandbox.id, merchantId: seller.merchantId };
        await unit.db.order.updateMany({ where, data: { cleared: true } });
        await agent.reset?.(unit);
      },
    };
  });
  return [...selling.slice(0, 1), ...otherServices(sellers), ...selling.slice(1)];
}
