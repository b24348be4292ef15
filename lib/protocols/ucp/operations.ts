import type { Operation } from '@/lib/kernel/operation';
import type { Commerce, Seller } from '@/lib/payments/seller';
import { checkoutOperations } from './checkout-operations';
import { quoteEditing } from './editing';
import { orderOperation } from './order';
import { basketEditing } from './storefront/basket-editing';
import { cartOperations } from './storefront/cart-operations';
import { catalogOperations } from './storefront/catalog-operations';

/** All that a seller does over UCP. They join its service as operations that only UCP serves. */
export function ucpOperations(commerce: Commerce, seller: Seller): Operation[] {
  const { storefront } = seller;
  const filling = storefront
    ? [...catalogOperations(storefront), ...cartOperations(seller, storefront), ...basketEditing(seller, storefront)]
    : quoteEditing(seller);
  return [...filling, ...checkoutOperations(commerce, seller), orderOperation(seller)];
}
