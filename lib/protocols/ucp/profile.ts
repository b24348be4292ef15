import type { Reader } from '@/lib/db/client';
import { publicKeysFor } from '@/lib/ledger/published-keys';
import type { Seller } from '@/lib/payments/seller';
import { A_STOREFRONTS, EVERY_SELLERS, paymentHandlers, serviceAt, UCP_VERSION } from './capabilities';

export const PROFILE_SECONDS = 60;
export const PROFILE_PATH = '/.well-known/ucp';
/** Apart from the agent's own MCP server, some of whose tools have the same names. */
export const MCP_PATH = '/ucp/mcp';

export async function businessProfile(read: Reader, { storefront }: Seller, endpoint: string): Promise<object> {
  return {
    ucp: {
      version: UCP_VERSION,
      services: { 'dev.ucp.shopping': [serviceAt('rest', endpoint), serviceAt('mcp', endpoint + MCP_PATH)] },
      capabilities: { ...EVERY_SELLERS, ...(storefront && A_STOREFRONTS) },
      payment_handlers: paymentHandlers('offered'),
    },
    keys: (await publicKeysFor(read, 'signing')).map((key) => ({ ...key, alg: 'ES256', use: 'sig' })),
  };
}
