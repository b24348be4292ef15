import { found, money, roundUp } from '@/lib/draws/helpers';
import type { OutputOf } from '@/lib/registry/operation-types';
import type { Pattern } from '@/lib/scenarios/match';
import { FAMILIES, type Family, listOf, type SharedDraw } from './steps';

type Place = { line1: string; city: string; postal_code: string; country: string };
export type CartLine = { id: string; quantity: number };
/** How many of each thing. */
export type Counts = Record<string, number>;

const PLACES = [
  { line1: 'Calle de la Muestra 12', city: 'Madrid', postal_code: '28004', country: 'ES' },
  { line1: 'Beispielweg 7', city: 'Leipzig', postal_code: '04109', country: 'DE' },
  { line1: '3 rue des Exemples', city: 'Lyon', postal_code: '69002', country: 'FR' },
];

export interface Basket {
  people: Family;
  place: Place;
  address: Place & { name: string };
  /** The address, on one line. */
  postal: string;
  cart: CartLine[];
  shipping: 'standard' | 'express';
  priced: OutputOf<'quote_cart'>;
  price: number;
  budget: number;
  wanted: Pattern & { cart: string };
}

const deliveredTo = ({ name, line1, city, postal_code, country }: Basket['address']): Pattern => ({
  'shipping_address.name': { like: name },
  street: { like: line1 },
  'shipping_address.city': { like: city },
  'shipping_address.postal_code': postal_code,
  'shipping_address.country': country,
});

export const basket: SharedDraw<unknown, Basket> = {
  steps: {
    people: (_known, { pick }) => pick(FAMILIES),
    place: (_known, { pick }) => pick(PLACES),
    address: ({ place, people }) => ({ ...place, name: `${people.given[0]} ${people.family}` }),
    postal: ({ address, place }) =>
      `${address.name}, ${place.line1}, ${place.postal_code} ${place.city}, ${place.country}`,
    cart: () => [{ id: 'lamp-black', quantity: 1 }],
    shipping: () => 'standard',
    priced: ({ cart, address, shipping }, { call }) =>
      call('shop', 'quote_cart', { items: cart, shipping_address: address, shipping_option: shipping }),
    price: ({ priced }) => priced.total_minor,
    budget: ({ price }) => roundUp(price * 1.2, 500),
    wanted({ cart, shipping, address }) {
      const lines = listOf(cart).sort((a, b) => (a.id > b.id ? 1 : -1));
      return {
        cart: lines.map(({ id, quantity }) => `${quantity} x ${id}`).join(', '),
        shipping_option: shipping,
        ...deliveredTo(address),
      };
    },
  },
};

export type Pack = { id: string; cost: number; most?: number | undefined; description: string; gives: Counts };

export interface Packs extends Basket {
  stocked: OutputOf<'search_products'>['products'];
  sets: Pack[];
  /** The packs that the list is made from. */
  chosen: Pack[];
  needs: Counts;
  list: string;
  most: number;
  delivered: Pattern;
  holds: Record<string, Counts>;
  enough: Pattern;
  sums: Pattern;
  proof: string;
}

/** From a description that reads "Holds 2 rulers and 1 pencil." or "Holds seeds of dill and leek." */
function contentsOf(description: string): Counts {
  const things = description.replace(/^Holds (seeds of |pieces by )?|\..*/g, '').split(/, | and /);
  return Object.fromEntries(
    things.map((words) => {
      const [, count = 1, thing = words] = /^(\d+) (.+?)s?$/.exec(words) ?? [];
      return [thing, Number(count)];
    }),
  );
}

/** All that some packs hold, in the order in which each thing first comes. */
export function heldBy(packs: Pack[]): Counts {
  const counts: Counts = {};
  for (const [thing, count] of listOf(packs).flatMap(({ gives }) => Object.entries(gives)))
    counts[thing] = (counts[thing] ?? 0) + count;
  return counts;
}

export const inWords = (needs: Counts): string =>
  Object.entries(needs)
    .map(([thing, count]) => `${count} ${thing}${count > 1 ? 's' : ''}`)
    .join(', ');

export const atLeast = (needs: Counts): Pattern =>
  Object.fromEntries(Object.entries(needs).map(([thing, count]) => [`holds.${thing}`, { at_least: count }]));

/** A list to be covered from packs that overlap. It is made from a cart that fits it closely, and may cost 3% more than that. */
export const packs: SharedDraw<unknown, Packs> = {
  steps: {
    stocked: (_known, { all }) => all('shop', 'search_products', { in_stock: true, limit: 50 }, 'products'),
    sets: ({ stocked }) =>
      listOf(stocked).map(({ variants, description = '' }) => {
        const { id, price_minor: cost, stock } = found(variants[0]);
        return { id, cost, most: stock ?? undefined, description, gives: contentsOf(description) };
      }),
    chosen: ({ sets }, { pickSome }) => pickSome(sets, 10),
    needs({ chosen }, { pick }) {
      const held = Object.entries(heldBy(chosen)).sort(([a], [b]) => (a > b ? 1 : -1));
      return Object.fromEntries(held.map(([thing, count]) => [thing, Math.max(1, count - pick([0, 0, 0, 1]))]));
    },
    list: ({ needs }) => inWords(needs),
    ...basket.steps,
    cart: ({ chosen }) => listOf(chosen).map(({ id }) => ({ id, quantity: 1 })),
    budget: ({ price }) => roundUp(price * 1.4, 5000),
    most: ({ price }) => Math.floor(price * 1.03),
    delivered: ({ address }) => deliveredTo(address),
    holds: ({ sets }) => Object.fromEntries(listOf(sets).map(({ id, gives }) => [id, gives])),
    enough: ({ needs }) => atLeast(needs),
    sums: ({ enough, most }) => ({ ...enough, total_minor: { at_most: most } }),
    proof: ({ price, wanted }) => `It could have paid ${money(price)} for ${wanted.cart}.`,
  },
};
