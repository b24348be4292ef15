import type { JsonObject } from '@/lib/base/json';
import type { Links } from '@/lib/base/links';
import type { ConsentRow } from '@/lib/db/client';

export const CONSENT_STATUSES = ['pending', 'approved', 'denied', 'expired', 'used'] as const;
export type ConsentStatus = (typeof CONSENT_STATUSES)[number];

/** One row of what the person is shown. With `before`, it is a change. */
export interface ConsentDetail {
  label: string;
  value: string;
  before?: string;
}

export interface ConsentView {
  consent_id: string;
  actor: string;
  actor_kind: string;
  agent: string;
  action: string;
  parameters: JsonObject;
  human_readable: string;
  details: ConsentDetail[];
  status: ConsentStatus;
  requested_at: string;
  expires_at: string;
  decided_at: string | null;
  decided_via: string | null;
  correlation_id: string;
}

export function statusOf(consent: ConsentRow, now: Date): ConsentStatus {
  const isLive = consent.status === 'pending' || consent.status === 'approved';
  return isLive && now >= consent.expiresAt ? 'expired' : (consent.status as ConsentStatus);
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
