import type { RefusalKind } from './kind';

export const consentRefusals = {
  consent_invalid: {
    status: 403,
    meaning: "The consent token is forged, or is another agent's or another sandbox's.",
    hint: "First call this agent's tool that requests consent, and pass the token from its answer unchanged.",
  },
  consent_mismatch: {
    status: 403,
    meaning: 'The consent is for a different action or different parameters.',
    hint: 'Do exactly what was approved, or request consent for this instead.',
  },
  consent_used: {
    status: 409,
    meaning: 'The consent has been spent, and what it led to no longer stands.',
    hint: 'Read the present state. To change it, request consent again.',
  },
  consent_denied: {
    status: 403,
    meaning: 'The person said no.',
    hint: 'Stop. Do not ask again unless your person tells you to.',
  },
  consent_expired: {
    status: 403,
    meaning: 'The person did not decide in time, or their approval was not used in time.',
    hint: 'Nothing was changed. Tell your person, and ask again only if they still want it.',
  },
  consent_pending: {
    status: 403,
    retryable: true,
    meaning: 'The person has not decided yet.',
    hint: 'Show your person the approval_url, wait, and send the same request again. Only they can approve it.',
  },
  consent_limit_reached: {
    status: 429,
    retryable: true,
    meaning: 'This agent already has as many pending requests as it may.',
    hint: 'Wait until your person has decided some, or they have expired.',
  },
} as const satisfies Record<string, RefusalKind>;
