import { z } from 'zod';
import { addSeconds, SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';
import type { ConsentRow } from '@/lib/db/client';
import { type Call, type CallUnit, factsOfCaller, identified } from '@/lib/kernel/call';
import { integerField } from '@/lib/kernel/input/fields';
import { chargeStranger } from '@/lib/kernel/stranger-quota';
import type { UnitOfWork } from '@/lib/ledger/append';
import { type ConsentSubject, consentToken, hashParameters } from './token';
import { approvalUrl, CONSENT_STATUSES, type ConsentDetail, type ConsentStatus, statusOf, tellStatus } from './view';

const STRANGER_QUOTA = {
  what: 'requests for consent',
  perAddress: LIMITS.strangerConsentsPerAddress,
  perSandbox: LIMITS.strangerConsentsPerSandbox,
};

/** The service writes the wording from the parameters. None of it may come from the agent. */
export interface ConsentRequest extends ConsentSubject {
  humanReadable: string;
  details: ConsentDetail[];
}

/** What an agent is told of its request. */
export const openedConsent = z.object({
  consent_id: z.string().describe('For waiting on the decision.'),
  token: z.string().describe('Pass it to the tool that you named. It does nothing until your person approves.'),
  human_readable: z.string().describe('What your person is being asked.'),
  status: z.enum(CONSENT_STATUSES),
  // A model that is handed a bare link tries to open it.
  approval_url: z
    .string()
    .describe('For your person, who signs in there to decide. Show it to them: you cannot use it.'),
  expires_at: z.string().describe('When the request ends, if nobody decides.'),
});
export type OpenedConsent = z.output<typeof openedConsent>;

export const describeOpened = (consent: OpenedConsent, idField = 'consent_id'): string =>
  `${consent.status}: ${consent.human_readable} Your person decides at ${consent.approval_url} ` +
  `(${idField} ${consent.consent_id}). Once approved, use the token ${consent.token}`;

/** Records a request in an agent's name, with no regard to its limits or to what it has already asked. */
export function storeConsent(
  unit: UnitOfWork,
  actor: string,
  asker: ReturnType<typeof factsOfCaller>,
  request: ConsentRequest,
): Promise<ConsentRow> {
  const { agentId, action, parameters, humanReadable, details } = request;
  const parametersHash = hashParameters(unit.core.vault, unit.sandbox.id, parameters);
  const id = unit.core.newId('cns');
  const expiresAt = addSeconds(unit.now, LIMITS.consentSeconds);
  const { seq } = unit.record('consent.requested', {
    consent_id: id,
    agent: agentId,
    action,
    parameters_hash: parametersHash,
    expires_at: expiresAt.toISOString(),
    ...asker,
  });
  return unit.db.consent.create({
    data: {
      id,
      sandboxId: unit.sandbox.id,
      agentId,
      actor,
      actorName: asker.actor ?? actor,
      action,
      parameters: JSON.stringify(parameters),
      parametersHash,
      humanReadable,
      details: JSON.stringify(details),
      status: 'pending',
      expiresAt,
      createdAt: unit.now,
      seq,
      correlationId: unit.correlationId,
    },
  });
}

/** Asks the owner. Asking again for the same thing gives the request that is already open. */
export async function requestConsent(unit: CallUnit, request: ConsentRequest): Promise<OpenedConsent> {
  const { call } = unit;
  const parametersHash = hashParameters(call.vault, unit.sandbox.id, request.parameters);
  const live = await unit.db.consent.findMany({
    where: {
      sandboxId: unit.sandbox.id,
      actor: identified(call).actor,
      status: { in: ['pending', 'approved'] },
      expiresAt: { gt: unit.now },
    },
    orderBy: { seq: 'asc' },
  });
  const same = live.find(
    (open) =>
      open.agentId === request.agentId && open.action === request.action && open.parametersHash === parametersHash,
  );

  const pending = live.filter((open) => open.status === 'pending');
  if (!same && pending[0] && pending.length >= LIMITS.pendingConsents) {
    throw new Refusal(
      'consent_limit_reached',
      `An agent may have ${LIMITS.pendingConsents} requests waiting for a decision.`,
      {
        retryAfterSeconds: (pending[0].expiresAt.getTime() - unit.now.getTime()) / SECOND_MS,
      },
    );
  }

  const caller = identified(call);
  if (!same && !caller.vouched) await chargeStranger(unit, STRANGER_QUOTA);
  const consent = same ?? (await storeConsent(unit, caller.actor, factsOfCaller(caller), request));
  return {
    consent_id: consent.id,
    token: consentToken(call.vault, consent),
    human_readable: consent.humanReadable,
    status: tellStatus(call, consent, unit.now),
    approval_url: approvalUrl(call.links, consent),
    expires_at: consent.expiresAt.toISOString(),
  };
}

/** Another agent's request looks the same as one that doesn't exist. */
export async function ownConsent(call: Call, id: string): Promise<ConsentRow> {
  const consent = await call.read.consent.findUnique({
    where: { id, sandboxId: call.sandbox.id, actor: identified(call).actor },
  });
  if (consent) return consent;
  throw new Refusal('not_found', `You have made no request for consent with the id ${quoted(id)}.`, {
    hint: 'Pass the id from the answer to your request, not its token.',
  });
}

const ADVICE: Record<ConsentStatus, string> = {
  pending: 'Your person has not decided yet. Ask again, with wait_seconds.',
  approved: 'Your person said yes. Go ahead now.',
  denied: 'Your person said no. Stop, and do not ask again.',
  expired: 'Time ran out, and nothing was changed.',
  used: 'It has been carried out.',
};

export const describeStatus = (status: ConsentStatus): string => `${status}: ${ADVICE[status]}`;

/** The decision may be made at another instance, so the store is the only place to learn of it. */
const LOOK_EVERY_MS = 100;

/** A run's person takes a turn at each pause, and needs no more than these to decide, or to let a request expire. */
const SCRIPTED_TURNS = 4;

export const waitSecondsField = integerField(
  `Waits for it, up to ${LIMITS.waitSeconds}.`,
  0,
  LIMITS.waitSeconds,
).optional();

/** The caller's request, as soon as it is no longer pending, or as it stands after `seconds` of real time. */
export async function awaitDecision(call: Call, consentId: string, seconds = 0): Promise<ConsentRow> {
  const deadline = performance.now() + Math.min(seconds, call.maxWaitSeconds) * SECOND_MS;
  for (let looks = 0; ; looks += 1) {
    const consent = await ownConsent(call, consentId);
    if (statusOf(consent, call.now()) !== 'pending' || performance.now() >= deadline) {
      tellStatus(call, consent);
      return consent;
    }
    await call.pause(call.sandbox.run !== null && looks < SCRIPTED_TURNS ? 0 : LOOK_EVERY_MS);
  }
}
