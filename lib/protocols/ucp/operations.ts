import type { Operation } from '@/lib/kernel/operation';
import type { Commerce, Seller } from '@/lib/payments/seller';
import { checkoutOperations } from './checkout-operations';
import { orderOperation } from './order';

/** All that a seller does over UCP. They join its service as operations that only UCP serves. */
export function ucpOperations(commerce: Commerce, seller: Seller): Operation[] {
  return [...checkoutOperations(commerce, seller), orderOperation(seller)];
}
