import type { RefusalKind } from './kind';

const FIX_THE_PROFILE =
  'Serve a UCP profile at a public HTTPS address and name it in UCP-Agent, or leave that header out.';

/** Named as UCP and AP2 name them. */
export const ucpRefusals = {
  mandate_required: {
    status: 403,
    step: 6,
    meaning: 'The checkout needs both an AP2 checkout mandate and a payment mandate.',
    hint: 'Send ap2.checkout_mandate, and the payment mandate as payment.instruments[0].credential.token.',
  },
  merchant_authorization_invalid: {
    status: 403,
    step: 6,
    meaning: "The checkout inside a mandate does not carry the seller's signature.",
    hint: 'checkout_jwt is ap2.merchant_authorization with the RFC 8785 form of the checkout, less ap2, as its payload.',
  },
  mandate_scope_mismatch: {
    status: 403,
    step: 6,
    meaning: 'An AP2 mandate is genuine, but is for another checkout or amount, or breaks a constraint.',
    hint: 'Present mandates for this checkout as it now stands, within what your person allowed.',
  },
  unresolved_constraint: {
    status: 403,
    step: 6,
    meaning: 'An AP2 mandate has a constraint that is unknown, malformed or withheld.',
    hint: 'Disclose every constraint, or complete the checkout without mandates so that your person is asked.',
  },
  quantity_unit_mismatch: {
    status: 409,
    meaning: 'A line counts its quantity in a unit that the item is not sold in.',
    hint: 'Send quantity as a number of whole items, with no quantity_unit, if that is what your person wants.',
  },
  destination_unknown: {
    status: 409,
    meaning: 'selected_destination_id names none of the destinations.',
    hint: 'Select one of them, or send the address in destinations.',
  },
  request_too_large: {
    status: 400,
    meaning: 'A UCP request has more ids or lines than the limit.',
    hint: 'Send fewer at a time.',
  },
  idempotency_conflict: {
    status: 409,
    meaning: 'The Idempotency-Key was used for a different request.',
    hint: 'Repeat a request byte for byte, or give it a new key.',
  },
  invalid_profile_url: { status: 400, meaning: 'The UCP-Agent header names no profile URL.', hint: FIX_THE_PROFILE },
  profile_unreachable: { status: 424, meaning: "The platform's profile could not be fetched.", hint: FIX_THE_PROFILE },
  profile_malformed: { status: 422, meaning: "The platform's profile is not a UCP profile.", hint: FIX_THE_PROFILE },
  version_unsupported: {
    status: 422,
    meaning: 'The platform speaks another version of UCP.',
    hint: 'Use the version in /.well-known/ucp.',
  },
  capabilities_incompatible: {
    status: 422,
    meaning: "The platform's profile does not offer the seller's checkout capability.",
    hint: 'List dev.ucp.shopping.checkout at the version in /.well-known/ucp.',
  },
} as const satisfies Record<string, RefusalKind>;
