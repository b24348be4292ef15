import { z } from 'zod';
import { decideConsent, findConsent, listConsents } from '@/lib/authority/consent/decide';
import { CONSENT_STATUSES, consentView, viewConsent } from '@/lib/authority/consent/view';
import { choiceField } from '@/lib/kernel/input/fields';
import { defineAction } from './action';

export const consentActions = [
  defineAction({
    method: 'GET',
    path: '/consents',
    summary: 'List requests for consent: pending ones oldest first, otherwise newest first',
    access: 'owner',
    input: z.object({ status: choiceField('Only those in this state.', CONSENT_STATUSES).optional() }),
    output: z.object({ consents: z.array(consentView) }),
    handle: async ({ core, sandbox, now }, { status }) => ({
      consents: await listConsents(core.store.read, sandbox.id, status, now),
    }),
  }),
  defineAction({
    method: 'GET',
    path: '/consents/:id',
    summary: 'Read a request for consent',
    access: 'owner',
    output: consentView,
    handle: async ({ core, sandbox, id, now }) => viewConsent(await findConsent(core.store.read, sandbox.id, id), now),
  }),
  defineAction({
    method: 'POST',
    path: '/consents/:id',
    summary: 'Approve or deny a request, once',
    access: 'owner',
    input: z.object({ decision: choiceField("The owner's answer.", ['approve', 'deny']) }),
    output: consentView,
    example: { decision: 'approve' },
    handle: ({ core, sandbox, id, principal }, { decision }) =>
      decideConsent(core, sandbox.id, id, { decision, via: principal.via }),
  }),
];
