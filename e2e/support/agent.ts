import type { FlightCheckout } from '@/lib/runtime/page-types';
import { checkout, quotes } from '../../tests/support/flights';
import { succeeded } from '../../tests/support/sandbox';
import type { Sandbox } from './fixtures';

/** Plays an agent outside the browser, which searches and buys the cheapest flight. */
export async function buyCheapest(sandbox: Sandbox, mandateToken: string): Promise<FlightCheckout> {
  const [cheapest] = await quotes(sandbox, mandateToken);
  return succeeded(await checkout(sandbox, cheapest, mandateToken));
}
