import type { AgentOf, InputOf, OperationName, OutputOf } from '@/lib/registry/operation-types';
import { type Control, controlOf, send } from './client';

/** A sandbox as its owner and its agents see it. */
export interface Sandbox {
  id: string;
  /** Its base URL. */
  url: string;
  /** Acts as the person: issues mandates, decides requests, arms faults and moves the clock. */
  control: Control;
  /** Acts as an agent, over REST. A refusal is thrown as a `FaregroundError` with its `code`. */
  call<Name extends OperationName>(
    agent: AgentOf<Name>,
    operation: Name,
    input: InputOf<Name>,
    token?: string,
  ): Promise<OutputOf<Name>>;
}

export function sandboxAt(id: string, url: string, key: string): Sandbox {
  return {
    id,
    url,
    control: controlOf(url, key),
    call: async <Name extends OperationName>(agent: string, operation: Name, input: InputOf<Name>, token?: string) =>
      (await send('POST', `${url}/agents/${agent}/${operation}`, token, input)) as OutputOf<Name>,
  };
}

/** Settles whatever an agent left in doubt, which would bar removal, and removes the sandbox. */
export async function removeSandbox({ id, control }: Sandbox): Promise<void> {
  const remove = (): Promise<unknown> => control('DELETE /sandboxes/:id', { id });
  await remove().catch(async (error: { code?: string }) => {
    if (error.code === 'not_found') return;
    if (error.code !== 'payment_unsettled') throw error;
    for (const { id: checkout, status, refund_pending } of (await control('GET /checkouts')).checkouts) {
      if (refund_pending || !['completed', 'declined', 'cancelled'].includes(status))
        await control('POST /checkouts/:id/reconcile', { id: checkout }).catch(() => undefined);
    }
    await remove();
  });
}
