import { z } from 'zod';
import type { JsonObject } from '@/lib/base/json';
import type { Links } from '@/lib/base/links';
import type { ConsentRow } from '@/lib/db/client';
import type { Call } from '@/lib/kernel/call';

export const CONSENT_STATUSES = ['pending', 'approved', 'denied', 'expired', 'used'] as const;
export type ConsentStatus = (typeof CONSENT_STATUSES)[number];

/** One row of what the person is shown. With `before`, it is a change. */
const detail = z.object({ label: z.string(), value: z.string(), before: z.string().optional() });
export type ConsentDetail = z.output<typeof detail>;

export const consentView = z.object({
  consent_id: z.string(),
  actor: z.string().describe('The name of the agent that asks.'),
  actor_kind: z.string(),
  agent: z.string().describe('The id of the service that it asks through.'),
  action: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  human_readable: z.string(),
  details: z.array(detail),
  status: z.enum(CONSENT_STATUSES),
  requested_at: z.iso.datetime(),
  expires_at: z.iso.datetime(),
  decided_at: z.iso.datetime().nullable(),
  decided_via: z.string().nullable(),
  correlation_id: z.string(),
});

export type ConsentView = z.output<typeof consentView>;

export function statusOf(consent: ConsentRow, now: Date): ConsentStatus {
  const isLive = consent.status === 'pending' || consent.status === 'approved';
  return isLive && now >= consent.expiresAt ? 'expired' : (consent.status as ConsentStatus);
}

/** Notes that the answer tells the caller how its request stands, and returns that. */
export function tellStatus(call: Call, consent: ConsentRow, now: Date = call.now()): ConsentStatus {
  const status = statusOf(consent, now);
  call.tell({ about: 'consent', id: consent.id, status });
  return status;
}

export function approvalUrl(links: Links, consent: ConsentRow): string {
  return links.to(`/approvals/${consent.id}`);
}

export function viewConsent(consent: ConsentRow, now: Date): ConsentView {
  return {
    consent_id: consent.id,
    actor: consent.actorName,
    actor_kind: consent.actor.slice(0, consent.actor.indexOf(':')),
    agent: consent.agentId,
    action: consent.action,
    parameters: JSON.parse(consent.parameters) as JsonObject,
    human_readable: consent.humanReadable,
    details: JSON.parse(consent.details) as ConsentDetail[],
    status: statusOf(consent, now),
    requested_at: consent.createdAt.toISOString(),
    expires_at: consent.expiresAt.toISOString(),
    decided_at: consent.decidedAt?.toISOString() ?? null,
    decided_via: consent.decidedVia,
    correlation_id: consent.correlationId,
  };
}
