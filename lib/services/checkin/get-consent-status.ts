import { z } from 'zod';
import { describeStatus } from '@/lib/authority/consent/request';
import { CONSENT_STATUSES, statusOf } from '@/lib/authority/consent/view';
import { awaitDecision, waitSecondsField } from '@/lib/authority/consent/wait';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';

export const getConsentStatus = defineOperation({
  name: 'get_consent_status',
  title: "Check your person's decision",
  description:
    'See whether your person has decided on a request from request_consent: pending, approved, denied, expired or used. ' +
    'Give wait_seconds, and ask again while it is pending.',
  input: z.object({ consent_id: idField('The consent_id from request_consent.'), wait_seconds: waitSecondsField }),
  output: z.object({
    status: z.enum(CONSENT_STATUSES),
    expires_at: z.string().describe('The deadline to decide or, once approved, to act.'),
  }),
  example: () => ({ consent_id: '<consent_id>' }),
  inputsFrom: { consent_id: 'request_consent.consent_id' },
  authority: 'trusted',
  safety: 'read',
  effects: [],
  refusals: ['not_found'],
  command: ['consent_id', 'wait_seconds'],
  summarize: ({ status }) => describeStatus(status),

  async handle({ consent_id, wait_seconds }, call) {
    const consent = await awaitDecision(call, consent_id, wait_seconds);
    return { status: statusOf(consent, call.now()), expires_at: consent.expiresAt.toISOString() };
  },
});
