import type { Operation, Service } from '@/lib/kernel/operation';
import type { Seller } from '@/lib/payments/seller';

/** One of a seller's UCP operations, with where it is found. */
export interface Binding {
  service: Service;
  seller: Seller;
  operation: Operation;
  resource: NonNullable<Operation['resource']>;
}

export function bindingsOf(services: readonly Service[], seller: Seller): Binding[] {
  const service = services.find(({ id }) => id === seller.agentId);
  if (!service) throw new Error(`The seller ${seller.agentId} is not one of the agents`);
  return (service.unlisted ?? []).flatMap((operation) =>
    operation.resource ? { service, seller, operation, resource: operation.resource } : [],
  );
}
