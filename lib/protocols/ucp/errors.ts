import { type RefusalCode, type RefusalError, refusalKind } from '@/lib/base/refusal';
import type { Message } from './message';

/** The refusals that UCP counts as business outcomes, each with UCP's code for it. */
const OUTCOMES: Partial<Record<RefusalCode, string>> = {
  mandate_required: 'mandate_required',
  mandate_invalid: 'mandate_invalid_signature',
  mandate_expired: 'mandate_expired',
  merchant_authorization_invalid: 'merchant_authorization_invalid',
  unresolved_constraint: 'mandate_scope_mismatch',
  mandate_scope_mismatch: 'mandate_scope_mismatch',
  merchant_mismatch: 'mandate_scope_mismatch',
  currency_mismatch: 'mandate_scope_mismatch',
  cap_exceeded: 'mandate_scope_mismatch',
  quote_hash_mismatch: 'mandate_scope_mismatch',
  mandate_consumed: 'mandate_scope_mismatch',
  budget_exhausted: 'mandate_scope_mismatch',
  mandate_revoked: 'mandate_scope_mismatch',
  quote_unavailable: 'item_unavailable',
  quote_expired: 'item_unavailable',
  unit_unavailable: 'out_of_stock',
  flight_unavailable: 'out_of_stock',
  out_of_stock: 'out_of_stock',
  product_not_found: 'item_unavailable',
  discount_invalid: 'discount_code_invalid',
  quantity_unit_mismatch: 'quantity_unit_mismatch',
  destination_unknown: 'address_undeliverable',
  payment_declined: 'payment_failed',
  consent_denied: 'consent_denied',
  consent_expired: 'consent_expired',
  state_conflict: 'state_conflict',
  not_found: 'not_found',
  capabilities_incompatible: 'capabilities_incompatible',
};

/** A business outcome is HTTP 200. Anything else is a protocol error, with a status of its own. */
export const statusFor = ({ code }: RefusalError): number => (code in OUTCOMES ? 200 : refusalKind(code).status);

export function ap2ErrorFor({ code }: RefusalError): string {
  if (code === 'mandate_invalid' || code === 'mandate_expired') return 'invalid_credential';
  return code === 'unresolved_constraint' ? code : 'invalid_mandate';
}

/** UCP's code is coarser than ours, so `reason` keeps the one that the ledger has. */
export function describeError({ code, message, ...rest }: RefusalError): Pick<Message, 'code' | 'content'> {
  const ucps = code === 'body_too_large' ? 'request_too_large' : OUTCOMES[code];
  return { code: ucps ?? code, content: message, reason: code, ...rest } as Pick<Message, 'code' | 'content'>;
}
