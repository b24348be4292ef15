import type { FlightCheckout, FlightOption } from '@/lib/runtime/page-types';
import { succeeded } from '../../tests/support/sandbox';
import type { Sandbox } from './fixtures';

const TRIP = { origin: 'MAD', destination: 'LHR', departure_date: '2027-03-05' };

/** Plays an agent outside the browser, which searches and buys the cheapest flight. */
export async function buyCheapest(sandbox: Sandbox, mandateToken: string): Promise<FlightCheckout> {
  const [cheapest]: FlightOption[] = succeeded(
    await sandbox.call('flights', 'search_flights', TRIP, mandateToken),
  ).options;
  return succeeded(await sandbox.call('flights', 'create_checkout', { quote_id: cheapest?.id }, mandateToken));
}
