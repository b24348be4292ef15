import { GET_A_TOKEN, type RefusalKind } from './kind';

export const platformRefusals = {
  search_budget_exhausted: {
    status: 429,
    retryable: true,
    meaning: 'This address has used its anonymous searches.',
    hint: `Searches with an agent token are not counted. ${GET_A_TOKEN}`,
  },
  quota_exhausted: {
    status: 429,
    retryable: true,
    meaning: "Callers without the owner's token have used their daily quota.",
    hint: `Calls with an agent token are not counted. ${GET_A_TOKEN}`,
  },
  rate_limited: {
    status: 429,
    retryable: true,
    meaning: 'This client is sending too many requests a second.',
    hint: 'Wait for the time in Retry-After, then send the same request.',
  },
  body_too_large: { status: 413, meaning: 'The request body is over the limit.', hint: 'Send a smaller body.' },
  not_found: {
    status: 404,
    meaning: 'There is no such path, sandbox or record.',
    hint: 'Check the address. /llms.txt and /openapi.json list what exists.',
  },
  method_not_allowed: {
    status: 405,
    meaning: 'The path exists but not with this HTTP method.',
    hint: 'Use a method from the Allow header.',
  },
  host_not_allowed: {
    status: 403,
    meaning: 'The Host header names a host that this server was not told to answer for.',
    hint: 'The operator can add it to FAREGROUND_ALLOWED_HOSTS, or set FAREGROUND_PUBLIC_URL.',
  },
  origin_not_allowed: {
    status: 403,
    meaning: 'A page from another origin made this request.',
    hint: 'The operator can open agent endpoints to it with FAREGROUND_ALLOWED_ORIGINS. The control API is never open to other origins.',
  },
  sign_in_required: {
    status: 401,
    meaning: "The control API needs the owner's session or key.",
    hint: "Sign in, or send the operator key or this sandbox's owner_key as the bearer.",
  },
  owner_required: {
    status: 403,
    meaning: 'Only the owner can do this. No agent credential can approve, issue or configure anything.',
    hint: "Ask your person. A script that plays the person sends the operator key or this sandbox's owner_key.",
  },
  state_conflict: {
    status: 409,
    meaning: 'The request is sound, but the present state does not allow it.',
    hint: 'The message says what stands in the way.',
  },
  payment_unsettled: {
    status: 409,
    meaning: 'A sandbox cannot be reset or removed while a payment is unsettled.',
    hint: 'Let the agent retry its checkout, or settle it on the Mandates page.',
  },
  service_unavailable: {
    status: 503,
    retryable: true,
    meaning: 'The database could not be reached or written.',
    hint: 'Send the same request again. A checkout that is retried never pays twice.',
  },
  rail_misconfigured: {
    status: 500,
    meaning: "The rail does not accept this server's settings. Nothing was paid, and nothing is held.",
    hint: "Tell your person. Trying again won't help until the operator has corrected the setting that the message names.",
  },
  model_unavailable: {
    status: 503,
    retryable: true,
    meaning: "The assistant's model gave no usable answer.",
    hint: 'Try again. The operator can check FAREGROUND_MODEL_URL, FAREGROUND_MODEL_KEY and FAREGROUND_MODEL.',
  },
  internal_error: {
    status: 500,
    meaning: 'The server has a bug.',
    hint: "The operator's terminal has the details, under this correlation_id.",
  },
} as const satisfies Record<string, RefusalKind>;
