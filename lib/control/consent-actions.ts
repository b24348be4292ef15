import { z } from 'zod';
import { findConsent, recordDecision, withdrawConsent } from '@/lib/authority/consent/decide';
import { CONSENT_STATUSES, type ConsentStatus } from '@/lib/authority/consent/view';
import { WALLET_AGENT } from '@/lib/authority/wallet';
import type { ConsentRow, Reader } from '@/lib/db/client';
import { choiceField } from '@/lib/kernel/input/fields';
import { nextField, pageFields, pageOf } from '@/lib/kernel/paging';
import { commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import { differenceQuoteId } from '@/lib/payments/orders/alter';
import { CHALLENGE_ACTION, settleWaiting } from '@/lib/payments/waiting';
import { type ControlContext, ownerAction } from './action';
import { type ConsentOutcome, consentOutcome, viewOutcomes } from './consent-outcomes';

function consentsThatAre(status: ConsentStatus, now: Date) {
  if (status === 'expired') return { status: { in: ['pending', 'approved'] }, expiresAt: { lte: now } };
  return status === 'pending' || status === 'approved' ? { status, expiresAt: { gt: now } } : { status };
}

async function outcomeOf(read: Reader, sandboxId: string, id: string, now: Date): Promise<ConsentOutcome> {
  const [outcome] = await viewOutcomes(read, [await findConsent(read, sandboxId, id)], now);
  return outcome as ConsentOutcome;
}

/** A no to the price of a change is a no to the change, which could otherwise still be paid for in another way. */
async function withdrawChangePricedBy(unit: UnitOfWork, { agentId, actor, parameters }: ConsentRow): Promise<void> {
  if (agentId !== WALLET_AGENT) return;
  const { quote_id } = JSON.parse(parameters) as { quote_id: string };
  const approved = await unit.db.consent.findMany({
    where: { sandboxId: unit.sandbox.id, actor, ...consentsThatAre('approved', unit.now) },
  });
  const change = approved.find(({ id }) => differenceQuoteId(id) === quote_id);
  if (change) await withdrawConsent(unit, change.id);
}

/** Answers with the request as that unit left it, whatever its agent does in the next instant. */
async function settle(
  { core, commerce, sandbox, id }: ControlContext,
  work: (unit: UnitOfWork, consent: ConsentRow) => Promise<void>,
): Promise<ConsentOutcome> {
  const consent = await findConsent(core.store.read, sandbox.id, id);
  const inUnit = async (unit: UnitOfWork): Promise<ConsentOutcome> => {
    await work(unit, consent);
    return outcomeOf(unit.db, sandbox.id, id, unit.now);
  };
  const outcome = await commitRecorded(core, sandbox.id, inUnit, consent.correlationId);
  if (consent.action === CHALLENGE_ACTION) await settleWaiting(core, commerce, sandbox.id);
  return outcome;
}

export const consentActions = {
  'GET /consents': ownerAction({
    summary: 'List requests for consent: pending ones oldest first, otherwise newest first',
    input: z.object({ ...pageFields, status: choiceField('Only those in this state.', CONSENT_STATUSES).optional() }),
    output: z.object({ consents: z.array(consentOutcome), next: nextField }),
    async handle({ core, sandbox, now }, { status, limit, before }) {
      const isQueue = status === 'pending';
      const found = await core.store.read.consent.findMany({
        where: {
          sandboxId: sandbox.id,
          seq: isQueue ? { gt: before } : { lt: before },
          ...(status && consentsThatAre(status, now)),
        },
        orderBy: { seq: isQueue ? 'asc' : 'desc' },
        take: limit + 1,
      });
      const { rows, next } = pageOf(found, limit, 'seq');
      return { consents: await viewOutcomes(core.store.read, rows, now), next };
    },
  }),
  'GET /consents/:id': ownerAction({
    summary: 'Read a request for consent',
    output: consentOutcome,
    handle: ({ core, sandbox, id, now }) => outcomeOf(core.store.read, sandbox.id, id, now),
  }),
  'POST /consents/:id': ownerAction({
    summary: 'Approve or deny a request, once',
    input: z.object({ decision: choiceField("The owner's answer.", ['approve', 'deny']) }),
    output: consentOutcome,
    example: { decision: 'approve' },
    handle: (context, { decision }) =>
      settle(context, async (unit, consent) => {
        await recordDecision(unit, consent.id, { decision, via: context.principal.via });
        if (decision === 'deny') await withdrawChangePricedBy(unit, consent);
      }),
  }),
  'DELETE /consents/:id': ownerAction({
    summary: 'Withdraw a request that is waiting, or an approval that is not yet spent. Any other stays as it is',
    output: consentOutcome,
    handle: (context) => settle(context, (unit, { id }) => withdrawConsent(unit, id)),
  }),
};
