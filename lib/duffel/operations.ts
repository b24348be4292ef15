import type { Commerce } from '@/lib/payments/seller';
import { order, pay } from './ordering';
import { quote, search, searchChanges } from './searching';

/**
 * What Duffel's API needs beyond the seller's own operations. Those that stand for one of the seller's tools have its name,
 * so a fault that is aimed at the tool strikes them too.
 */
export const duffelOperations = (commerce: Commerce) => ({
  search,
  quote,
  searchChanges,
  order: order(commerce),
  pay: pay(commerce),
});
