export interface RefusalKind {
  status: number;
  /** Its place among the ordered checks, if it is one of them. */
  step?: number;
  retryable?: true;
  meaning: string;
  hint: string;
}

const GET_A_TOKEN = 'The owner issues one on the Connect page. Send it as "Authorization: Bearer <token>".';
const SEARCH_AGAIN = 'Search again and use a quote from the new answer.';
const ASK_FOR_A_MANDATE = 'Ask your person for a new mandate.';

export const REFUSALS = {
  request_invalid: {
    status: 400,
    step: 1,
    meaning: 'The request is not well formed.',
    hint: 'Correct the field that the message names, and send it again.',
  },
  header_forbidden: {
    status: 401,
    step: 2,
    meaning: "The credential's JWS header uses a forbidden algorithm, member or type.",
    hint: 'Send the token exactly as it was issued.',
  },
  signer_unknown: {
    status: 401,
    step: 3,
    meaning: 'The credential is signed by a key that this server does not know.',
    hint: `Use a token from this server. ${GET_A_TOKEN}`,
  },
  identity_revoked: {
    status: 401,
    step: 3,
    meaning: 'The owner has revoked this credential.',
    hint: 'Stop, and ask your person whether to go on with a new token.',
  },
  authorization_missing: {
    status: 401,
    step: 4,
    meaning: 'The operation needs a credential and none was sent.',
    hint: `You need an agent token, or a mandate to buy. ${GET_A_TOKEN}`,
  },
  authorization_invalid: {
    status: 401,
    step: 4,
    meaning: "The credential's signature, audience, sandbox or lifetime does not hold.",
    hint: `Use a current token of this sandbox. ${GET_A_TOKEN}`,
  },
  authorization_denied: {
    status: 403,
    step: 6,
    meaning: 'The caller is known but has no mandate to spend.',
    hint: 'Ask your person for a mandate (the Mandates page). Send it as the bearer, or keep your token and pass it as mandate_jws.',
  },
  mandate_invalid: {
    status: 403,
    step: 6,
    meaning: "The mandate is not genuine, or is not this caller's.",
    hint: 'Pass a mandate that was issued to you in this sandbox, unchanged.',
  },
  merchant_mismatch: {
    status: 403,
    step: 6,
    meaning: 'The mandate or merchant_id names a different seller.',
    hint: 'Buy from a seller that the mandate allows, or ask your person for one that allows this seller.',
  },
  quote_unavailable: {
    status: 409,
    step: 7,
    meaning: "The quote is unknown, another seller's, another agent's, or sold.",
    hint: SEARCH_AGAIN,
  },
  quote_expired: { status: 409, step: 7, meaning: 'The quote has run out of time.', hint: SEARCH_AGAIN },
  quote_hash_mismatch: {
    status: 409,
    step: 7,
    meaning: 'The quote is not the one whose hash was given.',
    hint: 'Pass the quote_hash that came with this quote_id.',
  },
  mandate_expired: { status: 403, step: 8, meaning: "The mandate's deadline has passed.", hint: ASK_FOR_A_MANDATE },
  currency_mismatch: {
    status: 403,
    step: 8,
    meaning: "The mandate or the request is in a different currency from the quote's.",
    hint: "Use a mandate in the quote's currency. Nothing is converted.",
  },
  cap_exceeded: {
    status: 403,
    step: 8,
    meaning: "The price is above the mandate's cap.",
    hint: 'Choose an option within the cap, or tell your person that nothing fits.',
  },
  mandate_consumed: { status: 403, step: 9, meaning: 'The mandate has no use left.', hint: ASK_FOR_A_MANDATE },
  budget_exhausted: {
    status: 403,
    step: 9,
    meaning: 'The price is above what is left of the cap, counting payments under way.',
    hint: 'Choose an option within what is left, or ask your person for a new mandate.',
  },
  mandate_revoked: {
    status: 403,
    step: 10,
    meaning: 'The owner has revoked the mandate.',
    hint: 'Stop. Your person has withdrawn the authority to spend.',
  },
  payment_declined: {
    status: 402,
    step: 11,
    meaning: 'The rail declined the payment. Nothing was paid or spent.',
    hint: 'Tell your person. The quote and the mandate are free again.',
  },
  payment_ambiguous: {
    status: 503,
    step: 11,
    retryable: true,
    meaning: 'It is not yet known whether the payment went through. The quote and the budget stay held.',
    hint: 'Retry the same quote with the same mandate, which can never pay twice. Do not buy another.',
  },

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
  internal_error: {
    status: 500,
    meaning: 'The server has a bug.',
    hint: "The operator's terminal has the details, under this correlation_id.",
  },
} as const satisfies Record<string, RefusalKind>;

export type RefusalCode = keyof typeof REFUSALS;

export function refusalKind(code: RefusalCode): RefusalKind {
  return REFUSALS[code];
}
