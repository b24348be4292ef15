import { findMandate } from '@/lib/authority/mandates';
import { WALLET_AGENT } from '@/lib/authority/wallet';
import { invalidRequest, quoted, refusalKind } from '@/lib/base/refusal';
import type { OrderRow } from '@/lib/db/client';
import type { Caller } from '@/lib/kernel/call';
import { invoke } from '@/lib/kernel/invoke';
import { sellerOf } from '@/lib/payments/seller';
import type { ControlContext } from './action';

interface WantedCall {
  agent: string;
  operation: string;
  input: Record<string, unknown>;
  mandate_id?: string | undefined;
}

/**
 * Runs an operation with the rights of an order's buyer, whatever kind of credential that had, and with the owner's name
 * in the ledger. Refuses any agent but the order's seller and the wallet, and a call to the seller about anything else.
 */
export async function callAsBuyer(
  { core, commerce, services, sandbox, links }: ControlContext,
  order: OrderRow,
  { agent, operation: name, input, mandate_id }: WantedCall,
): Promise<{ status: number; answer: Record<string, unknown> }> {
  const agents = [sellerOf(commerce, order.merchantId).agentId, WALLET_AGENT];
  const service = services.find(({ id }) => id === agent && agents.includes(id));
  const operation = service?.operations.find((offered) => offered.name === name);
  if (!service || !operation) {
    throw invalidRequest(`${quoted(name)} at ${quoted(agent)} is no operation of ${agents.join(' or ')}.`);
  }
  if (agent !== WALLET_AGENT && !Object.values(input).includes(order.id))
    throw invalidRequest(`input does not name the order ${order.id}.`);

  const mandateId = mandate_id && (await findMandate(core.store.read, sandbox.id, mandate_id)).id;
  const caller: Caller = {
    kind: 'owner',
    name: 'owner',
    actor: order.actor,
    authorizationId: mandateId ?? order.id,
    vouched: true,
    mandateId,
  };
  const kernel = { ...core, identify: async () => caller };
  const outcome = await invoke(kernel, {
    requester: { sandbox, links, address: 'owner', authorization: undefined, hangUp: () => undefined },
    protocol: 'rest',
    service,
    asked: { operation, input },
    isOwners: true,
  });
  return outcome.ok
    ? { status: 200, answer: outcome.output }
    : { status: refusalKind(outcome.error.code).status, answer: { error: outcome.error } };
}
