import type { RefusalError } from '@/lib/base/refusal';
import { type RefusalCode, refusalKind } from '@/lib/base/refusal-codes';
import type { Message } from './message';

type Ap2Error = 'invalid_credential' | 'invalid_mandate' | 'unresolved_constraint';

const OUT_OF_SCOPE = ['mandate_scope_mismatch', 'invalid_mandate'] as const;

/** The refusals that UCP counts as business outcomes, each with UCP's code for it and AP2's. */
const OUTCOMES: Partial<Record<RefusalCode, readonly [ucp: string, ap2: Ap2Error]>> = {
  mandate_required: ['mandate_required', 'invalid_mandate'],
  mandate_invalid: ['mandate_invalid_signature', 'invalid_credential'],
  mandate_expired: ['mandate_expired', 'invalid_credential'],
  merchant_authorization_invalid: ['merchant_authorization_invalid', 'invalid_mandate'],
  unresolved_constraint: ['mandate_scope_mismatch', 'unresolved_constraint'],
  mandate_scope_mismatch: OUT_OF_SCOPE,
  merchant_mismatch: OUT_OF_SCOPE,
  currency_mismatch: OUT_OF_SCOPE,
  cap_exceeded: OUT_OF_SCOPE,
  quote_hash_mismatch: OUT_OF_SCOPE,
  mandate_consumed: OUT_OF_SCOPE,
  budget_exhausted: OUT_OF_SCOPE,
  mandate_revoked: OUT_OF_SCOPE,
  quote_unavailable: ['item_unavailable', 'invalid_mandate'],
  quote_expired: ['item_unavailable', 'invalid_mandate'],
  unit_unavailable: ['out_of_stock', 'invalid_mandate'],
  flight_unavailable: ['out_of_stock', 'invalid_mandate'],
  out_of_stock: ['out_of_stock', 'invalid_mandate'],
  product_not_found: ['item_unavailable', 'invalid_mandate'],
  discount_invalid: ['discount_code_invalid', 'invalid_mandate'],
  quantity_unit_mismatch: ['quantity_unit_mismatch', 'invalid_mandate'],
  destination_unknown: ['address_undeliverable', 'invalid_mandate'],
  payment_declined: ['payment_failed', 'invalid_mandate'],
  consent_denied: ['consent_denied', 'invalid_mandate'],
  consent_expired: ['consent_expired', 'invalid_mandate'],
  state_conflict: ['state_conflict', 'invalid_mandate'],
  not_found: ['not_found', 'invalid_mandate'],
  capabilities_incompatible: ['capabilities_incompatible', 'invalid_mandate'],
};

/** A business outcome is HTTP 200. Anything else is a protocol error, with a status of its own. */
export const statusFor = ({ code }: RefusalError): number => (code in OUTCOMES ? 200 : refusalKind(code).status);

export const ap2ErrorFor = ({ code }: RefusalError): Ap2Error => OUTCOMES[code]?.[1] ?? 'invalid_mandate';

/** UCP's code is coarser than ours, so `reason` keeps the one that the ledger has. */
export function describeError({ code, message, ...rest }: RefusalError): Pick<Message, 'code' | 'content'> {
  const ucps = code === 'body_too_large' ? 'request_too_large' : OUTCOMES[code]?.[0];
  return { code: ucps ?? code, content: message, reason: code, ...rest } as Pick<Message, 'code' | 'content'>;
}
