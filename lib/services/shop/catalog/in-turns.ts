import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Product } from './product';

const VARIANTS_PER_TURN = 100;

/** Visits every product in order, and lets other requests be served in between. */
export async function eachInTurns(products: Product[], visit: (product: Product, at: number) => void): Promise<void> {
  let sinceTurn = 0;
  for (const [at, product] of products.entries()) {
    visit(product, at);
    sinceTurn += product.variants.length;
    if (sinceTurn < VARIANTS_PER_TURN) continue;
    sinceTurn = 0;
    await nextTurn();
  }
}
