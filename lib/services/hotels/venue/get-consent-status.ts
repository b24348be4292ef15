import { z } from 'zod';
import { describeStatus, ownConsent } from '@/lib/authority/consent/request';
import { CONSENT_STATUSES, statusOf } from '@/lib/authority/consent/view';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';

export const getStayConsentStatus = defineOperation({
  name: 'get-consent-status',
  title: "Check your person's decision on a stay",
  description:
    'See whether your person has decided on a request from request-consent. While it is pending, ask again every second or two.',
  input: z.object({ consentId: idField('The consentId from request-consent.') }),
  output: z.object({ status: z.enum(CONSENT_STATUSES) }),
  example: () => ({ consentId: '<consentId>' }),
  inputsFrom: { consentId: 'request-consent.consentId' },
  authority: 'agent',
  effect: 'read',
  refusals: ['not_found'],
  command: ['consentId'],
  summarize: ({ status }) => describeStatus(status),
  handle: async ({ consentId }, call) => ({ status: statusOf(await ownConsent(call, consentId), call.now()) }),
});
