import { LIMITS } from '@/lib/base/limits';
import { orRefusal, quoted, Refusal } from '@/lib/base/refusal';
import type { Reader } from '@/lib/db/client';
import { pruning } from '@/lib/db/prune';
import { type Call, type CallUnit, identified } from '@/lib/kernel/call';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { Seller } from '@/lib/payments/seller';
import { admit, openSession, updateSession } from '@/lib/payments/sessions/edit';
import {
  anyonesSession,
  type Buyer,
  buyerOf,
  isOver,
  ownSession,
  type Session,
  storedBefore,
} from '@/lib/payments/sessions/session';
import { type Basket, basketContents, ringUp } from './basket';
import type { Till } from './storefront';
import type { Wanted } from './wanted';

/** Its prices are those of its last change. */
export interface Cart extends Basket {
  id: string;
  buyer?: Buyer | undefined;
  /** The checkout that it last became, and whether the cart has changed since. */
  session?: { id: string; isBehind: boolean } | undefined;
}

export async function findCart(
  read: Reader,
  { merchantId }: Seller,
  where: { id: string; sandboxId: string; actor?: string },
): Promise<Cart | undefined> {
  const row = await read.cart.findUnique({ where: { ...where, merchantId } });
  return row ? { ...(JSON.parse(row.contents) as Cart), id: row.id } : undefined;
}

/** Another agent's cart looks the same as one that doesn't exist. One that has been paid for is gone, so it can't be bought twice. */
export async function ownCart(call: Call, read: Reader, seller: Seller, id: string): Promise<Cart> {
  const cart = await findCart(read, seller, { id, sandboxId: call.sandbox.id, actor: identified(call).actor });
  if (!cart) {
    throw new Refusal('not_found', `You have no cart ${quoted(id)} with this seller.`, {
      hint: `Use the id from the answer that created it. A cart is kept for ${LIMITS.sessionHours} hours after its last change.`,
    });
  }
  const session = cart.session && (await anyonesSession(call, seller, cart.session.id, read));
  if (session?.stage !== 'paid') return cart;
  throw new Refusal('not_found', `Cart ${id} has been bought, in checkout ${session.row.id}.`, {
    hint: 'Read that checkout for its order. Do not buy it again.',
  });
}

async function save({ call, db }: CallUnit, { id, ...contents }: Cart): Promise<void> {
  await db.cart.updateMany({ where: { id }, data: { contents: JSON.stringify(contents), storedAt: call.clock() } });
}

type Filling = Pick<Cart, 'wanted' | 'buyer'>;

/** It holds no stock and no price, so the ledger has no entry for it. */
export async function openCart(unit: CallUnit, seller: Seller, till: Till, filling: Filling): Promise<Cart> {
  const identity = { ...(await admit(unit, seller, 'carts')), id: unit.call.newId('crt') };
  const contents = { ...filling, prices: (await ringUp(till, unit, filling.wanted)).prices };
  await unit.db.cart.createMany({
    data: { ...identity, contents: JSON.stringify(contents), storedAt: unit.call.clock() },
  });
  return { ...contents, id: identity.id };
}

export async function updateCart(unit: CallUnit, till: Till, { id, session }: Cart, filling: Filling): Promise<Cart> {
  const { prices } = await ringUp(till, unit, filling.wanted);
  const cart = { id, ...filling, prices, session: session && { ...session, isBehind: true } };
  await save(unit, cart);
  return cart;
}

export async function removeCart({ db }: UnitOfWork, { id }: Cart): Promise<void> {
  await db.cart.deleteMany({ where: { id } });
}

/** The cart at today's prices or, with the reason, at its last ones when the seller can no longer supply it. */
export async function repriced(call: Call, till: Till, cart: Cart): Promise<{ cart: Cart; problem?: Refusal }> {
  const rung = await orRefusal(() =>
    ringUp(till, { db: call.read, sandbox: call.sandbox, now: call.now() }, cart.wanted),
  );
  return rung instanceof Refusal ? { cart, problem: rung } : { cart: { ...cart, prices: rung.prices } };
}

/** What the cart says stands, and `given` fills in what it leaves out. */
export function completedBy({ wanted }: Cart, given: Wanted | undefined): Wanted {
  const delivery = wanted.destinations.length > 0 || !given ? wanted : given;
  const codes = wanted.codes.length > 0 || !given ? wanted.codes : given.codes;
  const chosen = delivery.destinations.find(({ id }) => id === given?.destinationId);
  return {
    ...delivery,
    destinationId: delivery.destinationId ?? chosen?.id,
    lines: wanted.lines,
    option: wanted.option ?? given?.option,
    codes,
  };
}

/** A cart has one live checkout at a time. Asking again gives that one, brought up to date if the cart has changed. */
export async function checkOutCart(
  unit: CallUnit,
  { seller, till, negotiated }: { seller: Seller; till: Till; negotiated: string },
  cart: Cart,
  given: Filling,
): Promise<{ session: Session; isNew: boolean }> {
  const { call } = unit;
  const earlier = cart.session && (await anyonesSession(call, seller, cart.session.id, unit.db));
  const live = earlier && !isOver(earlier) ? earlier : undefined;
  if (live && (live.checkout || !cart.session?.isBehind))
    return { session: await ownSession(call, unit.db, seller, live.row.id), isNew: false };
  const buyer = cart.buyer ?? (live ? buyerOf(live.row) : given.buyer);
  const contents = basketContents(till, (before) => completedBy(cart, before ?? given.wanted), buyer);
  const session = live
    ? await updateSession(unit, seller, live.row.id, contents)
    : await openSession(unit, seller, contents, negotiated);
  await save(unit, { ...cart, session: { id: session.row.id, isBehind: false } });
  return { session, isNew: !live };
}

export const pruneCarts = pruning('cart', (now) => ({ storedAt: storedBefore(now) }));
