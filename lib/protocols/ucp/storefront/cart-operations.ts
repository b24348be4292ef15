import { z } from 'zod';
import type { RefusalError } from '@/lib/base/refusal';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import type { Seller } from '@/lib/payments/seller';
import { type Cart, openCart, ownCart, removeCart, repriced, updateCart } from '@/lib/payments/storefront/cart';
import type { Storefront } from '@/lib/payments/storefront/storefront';
import { BASKET_EXTENSIONS, CART, metadataOf } from '@/lib/protocols/ucp/capabilities';
import { describeError } from '@/lib/protocols/ucp/errors';
import { unused } from '@/lib/protocols/ucp/input';
import { type Message, type PlainAnswer, plainAnswer, SIMULATED } from '@/lib/protocols/ucp/message';
import { addressProblem, basketMembers, rejectedCodes } from './basket-document';
import { basketFields, checkedWanted, exampleBasket } from './basket-input';

const cartId = z.object({ id: idField("The cart's id.") });

/** The cart, with any refusal that an update could mend first among its messages. */
export function cartDocument(cart: Cart, error?: RefusalError): PlainAnswer {
  const refused: Message[] = error ? [{ type: 'error', severity: 'recoverable', ...describeError(error) }] : [];
  const problem = addressProblem(cart.wanted);
  const estimate: Message[] = problem ? [{ type: 'info', code: 'estimate', ...problem }] : [];
  return {
    ucp: metadataOf([CART, ...BASKET_EXTENSIONS]),
    id: cart.id,
    ...basketMembers(cart),
    buyer: cart.buyer,
    messages: [...refused, ...rejectedCodes(cart), ...estimate, SIMULATED],
  };
}

export function cartOperations(seller: Seller, storefront: Storefront): Operation[] {
  const fields = basketFields(storefront);
  const common = {
    output: plainAnswer,
    authority: 'agent' as const,
    summarize: ({ id }: PlainAnswer) => `Cart ${id}`,
  };
  return [
    defineOperation({
      ...common,
      name: 'create_cart',
      title: 'Create a cart',
      description: 'Create a cart. It holds no stock and no price. With an address, its total has shipping and tax.',
      resource: { method: 'POST', path: '/carts' },
      input: fields,
      example: () => exampleBasket(storefront),
      safety: 'create',
      async handle(given, call) {
        const till = await storefront.openTill(call);
        const filling = { wanted: checkedWanted(given), buyer: given.buyer };
        return call.conclude(async (unit) => cartDocument(await openCart(unit, seller, till, filling)));
      },
    }),
    defineOperation({
      ...common,
      name: 'get_cart',
      title: 'Read a cart',
      description: 'Read a cart, at the prices of the moment.',
      resource: { method: 'GET', path: '/carts/:id' },
      input: cartId,
      safety: 'read',
      async handle({ id }, call) {
        const stored = await ownCart(call, call.read, seller, id);
        const { cart, problem } = await repriced(call, await storefront.openTill(call), stored);
        return cartDocument(cart, problem?.describe(call.correlationId));
      },
    }),
    defineOperation({
      ...common,
      name: 'update_cart',
      title: "Replace a cart's contents",
      description: 'Replace all that a cart holds, so send every line that should stay.',
      resource: { method: 'PUT', path: '/carts/:id' },
      input: z.object({ ...cartId.shape, ...fields.shape, ...unused('ucp', 'currency', 'totals', 'messages') }),
      example: () => exampleBasket(storefront),
      safety: 'change',
      async handle(given, call) {
        const till = await storefront.openTill(call);
        return call.conclude(async (unit) => {
          const cart = await ownCart(call, unit.db, seller, given.id);
          const filling = { wanted: checkedWanted(given, cart.wanted), buyer: given.buyer };
          return cartDocument(await updateCart(unit, till, cart, filling));
        });
      },
    }),
    defineOperation({
      ...common,
      name: 'cancel_cart',
      title: 'Cancel a cart',
      description: 'Remove a cart, and answer with it as it was. A checkout that was made from it stays.',
      resource: { method: 'POST', path: '/carts/:id/cancel' },
      input: cartId,
      safety: 'destructive',
      handle: ({ id }, call) =>
        call.conclude(async (unit) => {
          const cart = await ownCart(call, unit.db, seller, id);
          await removeCart(unit, cart);
          return cartDocument(cart);
        }),
    }),
  ];
}
