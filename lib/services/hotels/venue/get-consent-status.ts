import { z } from 'zod';
import { describeStatus } from '@/lib/authority/consent/request';
import { CONSENT_STATUSES, statusOf } from '@/lib/authority/consent/view';
import { awaitDecision, waitSecondsField } from '@/lib/authority/consent/wait';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';

export const getStayConsentStatus = defineOperation({
  name: 'get-consent-status',
  combinedName: 'get_stay_consent_status',
  title: "Check your person's decision on a stay",
  description:
    'See whether your person has decided on a request from request-consent. Give wait_seconds, and ask again while it is pending.',
  input: z.object({ consentId: idField('The consentId from request-consent.'), wait_seconds: waitSecondsField }),
  output: z.object({ status: z.enum(CONSENT_STATUSES) }),
  example: () => ({ consentId: '<consentId>' }),
  inputsFrom: { consentId: 'request-consent.consentId' },
  authority: 'agent',
  safety: 'read',
  effects: [],
  refusals: ['not_found'],
  command: ['consentId', 'wait_seconds'],
  summarize: ({ status }) => describeStatus(status),
  handle: async ({ consentId, wait_seconds }, call) => ({
    status: statusOf(await awaitDecision(call, consentId, wait_seconds), call.now()),
  }),
});
