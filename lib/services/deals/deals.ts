import { z } from 'zod';
import { Refusal } from '@/lib/base/refusal';
import type { DealRow, Reader } from '@/lib/db/client';
import { type Call, factsOfCaller } from '@/lib/kernel/call';
import { idField } from '@/lib/kernel/input/fields';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { AcceptanceSpec, Ack, DealState, Delivery, Verification } from './documents';

export const DEALS_PATH = '/api/playground/external/deals';

export const DEAL_LIMITS = {
  items: 100,
  itemLength: 4000,
  sources: 50,
  sourceNameLength: 200,
  urlLength: 2000,
} as const;

export const dealInput = z.object({
  dealId: idField('The id from create_deal. Whoever knows it can act on the deal.'),
});

export interface Deal {
  dealId: string;
  state: DealState;
  acceptanceSpec: AcceptanceSpec;
  ack: Ack | undefined;
  delivery: Delivery | undefined;
  verification: Verification | undefined;
}

const stored = <Document>(json: string | null): Document | undefined =>
  json === null ? undefined : (JSON.parse(json) as Document);

const findRow = (call: Call, read: Reader, id: string): Promise<DealRow | null> =>
  read.deal.findUnique({ where: { id, sandboxId: call.sandbox.id } });

export async function findDeal(call: Call, read: Reader, id: string): Promise<Deal> {
  const row = await findRow(call, read, id);
  if (!row) throw new Refusal('INVALID_DEAL', 'No deal has this dealId. It is unknown or was altered.');
  return {
    dealId: id,
    state: row.state as DealState,
    acceptanceSpec: JSON.parse(row.spec) as AcceptanceSpec,
    ack: stored(row.ack),
    delivery: stored(row.delivery),
    verification: stored(row.verification),
  };
}

/** What the operations on an existing deal declare, unless they need more. */
export const ON_A_DEAL = {
  input: dealInput,
  example: () => ({ dealId: '<dealId>' }),
  inputsFrom: { dealId: 'create_deal.dealId' },
  authority: 'anyone',
  command: ['dealId'],
  correlate: async ({ dealId }: { dealId: string }, call: Call) =>
    (await findRow(call, call.read, dealId))?.correlationId,
} as const;

/** Takes one step of the state machine, storing the document that caused it. False when the deal is not in `from`. */
export async function advance(
  unit: UnitOfWork,
  deal: Deal,
  step: { from: DealState; to: DealState; column: 'ack' | 'delivery' | 'verification'; document: object },
): Promise<boolean> {
  const data = { state: step.to, [step.column]: JSON.stringify(step.document) };
  return (await unit.db.deal.updateMany({ where: { id: deal.dealId, state: step.from }, data })).count === 1;
}

export function dealFacts(call: Call, spec: AcceptanceSpec): { acceptance_spec_hash: string; actor: string | null } {
  return { acceptance_spec_hash: spec.acceptanceSpecHash, ...factsOfCaller(call.caller) };
}
