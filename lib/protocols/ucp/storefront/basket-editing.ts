import { z } from 'zod';
import type { Call } from '@/lib/kernel/call';
import type { EffectRule } from '@/lib/kernel/effect-rules';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation, type Operation } from '@/lib/kernel/operation';
import type { Seller } from '@/lib/payments/seller';
import { openSession, updateSession } from '@/lib/payments/sessions/edit';
import { anyonesSession, correlationOfSession } from '@/lib/payments/sessions/session';
import { basketContents, basketOf } from '@/lib/payments/storefront/basket';
import { type Cart, checkOutCart, completedBy, findCart, ownCart } from '@/lib/payments/storefront/cart';
import type { Storefront } from '@/lib/payments/storefront/storefront';
import { addressOf, type Wanted } from '@/lib/payments/storefront/wanted';
import { answerOf } from '@/lib/protocols/ucp/document';
import { CREATING, UPDATING } from '@/lib/protocols/ucp/editing';
import { ECHOED, sessionId, unused } from '@/lib/protocols/ucp/input';
import { type Message, warning } from '@/lib/protocols/ucp/message';
import { type BasketInput, basketFields, checkedWanted, exampleBasket, wantedIn } from './basket-input';

/** UCP has a cart overrule the request that converts it, and a checkout that it already has overrule both. */
function overruled(given: BasketInput, cart: Cart, isNew: boolean): Message[] {
  const { lines, destinations, destinationId, codes, option } = wantedIn(given);
  const clashes = {
    line_items: lines.length > 0,
    buyer: given.buyer && (!isNew || cart.buyer),
    fulfillment:
      (destinations.length > 0 && (!isNew || cart.wanted.destinations.length > 0)) ||
      (destinationId && (!isNew || completedBy(cart, wantedIn(given)).destinationId !== destinationId)) ||
      (option && (!isNew || cart.wanted.option)),
    discounts: codes.length > 0 && (!isNew || cart.wanted.codes.length > 0),
  };
  const why = isNew ? 'the cart has its own' : 'the cart already has this checkout';
  return Object.entries(clashes).flatMap(([member, doesClash]) =>
    doesClash
      ? warning('input_ignored', `${member} was ignored, because ${why}. An update can change it.`, `$.${member}`)
      : [],
  );
}

/** Opening and updating a checkout session at a storefront. */
export function basketEditing(seller: Seller, storefront: Storefront): Operation[] {
  const fields = basketFields(storefront).extend(unused('payment'));
  const example = () => exampleBasket(storefront);
  const anyonesCart = async ({ read, sandbox }: Call, id: string | undefined) =>
    id === undefined ? undefined : findCart(read, seller, { id, sandboxId: sandbox.id });
  /** Only a basket with an address is quoted. */
  const quoting = <Input>(wantedBy: (input: Input, call: Call) => Promise<Wanted>): EffectRule<Input> => ({
    ...storefront.quoting,
    async of(input, call) {
      const wanted = await wantedBy(input, call);
      return addressOf(wanted) && storefront.quoting.of(wanted, call);
    },
  });

  return [
    defineOperation({
      ...CREATING,
      input: fields.extend({
        line_items: fields.shape.line_items.describe('Needed unless there is a cart_id.').optional(),
        cart_id: idField('A cart to check out, whose contents are then used.').optional(),
      }),
      example,
      effects: [
        quoting(async (given: BasketInput & { cart_id?: string | undefined }, call) => {
          const cart = await anyonesCart(call, given.cart_id);
          return cart ? completedBy(cart, wantedIn(given)) : wantedIn(given);
        }),
      ],
      async correlate({ cart_id }, call) {
        const cart = await anyonesCart(call, cart_id);
        return cart?.session && correlationOfSession(cart.session, call);
      },
      async handle({ cart_id: cartId, ...given }, call) {
        const [negotiated, till] = [await call.negotiate(), await storefront.openTill(call)];
        const { buyer } = given;
        return call.conclude(async (unit) => {
          if (cartId === undefined) {
            const contents = basketContents(till, () => checkedWanted(given), buyer);
            return answerOf(await openSession(unit, seller, contents, negotiated), seller, call.links);
          }
          const cart = await ownCart(call, unit.db, seller, cartId);
          const wanted = checkedWanted(given, undefined, cart.wanted.destinations);
          const { session, isNew } = await checkOutCart(unit, { seller, till, negotiated }, cart, {
            wanted,
            buyer,
          });
          return answerOf(session, seller, call.links, overruled(given, cart, isNew));
        });
      },
    }),
    defineOperation({
      ...UPDATING,
      input: z.object({ ...sessionId.shape, ...fields.shape, ...ECHOED, ...unused('quote_id') }),
      example,
      effects: [
        quoting(async (given: BasketInput & { id: string }, call) => {
          const session = await anyonesSession(call, seller, given.id);
          return wantedIn(session ? given : {}, session && basketOf(session.row)?.wanted);
        }),
      ],
      correlate: correlationOfSession,
      async handle(given, call) {
        const till = await storefront.openTill(call);
        const contents = basketContents(till, (before) => checkedWanted(given, before), given.buyer);
        return call.conclude(async (unit) =>
          answerOf(await updateSession(unit, seller, given.id, contents), seller, call.links),
        );
      },
    }),
  ];
}
