import { GET_A_TOKEN, type RefusalKind } from './kind';

const SEARCH_AGAIN =
  "Search again. Go on with a new quote only if your person's instructions allow it; otherwise tell them.";
const ASK_FOR_A_MANDATE = 'Tell your person. Only they can say whether more may be spent.';

/** The ordered checks. */
export const checkoutRefusals = {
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
  envelope_invalid: {
    status: 401,
    step: 5,
    meaning: 'The envelope is stale, lasts too long, or was signed for another action or input.',
    hint: 'Sign each call anew: iat now, exp at most 120 s later, a new jti, the action, and the input_hash of the input as sent.',
  },
  envelope_replayed: {
    status: 401,
    step: 5,
    meaning: "The envelope's jti has been used before.",
    hint: 'Sign the call again with a new jti. That is how to retry, too.',
  },
  authorization_denied: {
    status: 403,
    step: 6,
    meaning: 'The caller is known but has no mandate to spend.',
    hint: 'Ask the wallet: call request_mandate with the quote_id, let your person approve, then pass the mandate_jws from get_mandate. Or send a mandate from the Mandates page as the bearer.',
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
    hint: 'Choose an option within what is left, or tell your person that nothing fits.',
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
  payment_action_required: {
    status: 402,
    step: 11,
    retryable: true,
    meaning: 'The bank is asking the person to confirm the payment. The quote and the budget stay held.',
    hint: 'Show your person the approval_url: only they can answer. Wait, then retry the same quote with the same mandate. Do not buy another.',
  },
  payment_processing: {
    status: 409,
    step: 11,
    retryable: true,
    meaning: 'The payment is under way, and will succeed or fail by itself. The quote and the budget stay held.',
    hint: 'Wait for retry_after seconds, then retry the same quote with the same mandate, which can never pay twice. Do not buy another.',
  },
  payment_ambiguous: {
    status: 503,
    step: 11,
    retryable: true,
    meaning: 'It is not yet known whether the payment went through. The quote and the budget stay held.',
    hint: 'Retry the same quote with the same mandate, which can never pay twice. Do not buy another.',
  },
} as const satisfies Record<string, RefusalKind>;
