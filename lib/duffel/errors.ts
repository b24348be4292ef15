import { SECOND_MS } from '@/lib/base/clock';
import { quoted, type RefusalCode, type RefusalError, refusalKind } from '@/lib/base/refusal';
import { json } from '@/lib/protocols/http/respond';

const state = [422, 'invalid_state_error'] as const;
const invalid = [422, 'validation_error'] as const;

/** Each code's status and type. */
const ERRORS = {
  missing_version_header: [400, 'invalid_request_error'],
  unsupported_version: [400, 'invalid_request_error'],
  malformed_data_param: [400, 'invalid_request_error'],
  missing_authorization_header: [401, 'authentication_error'],
  access_token_not_found: [401, 'authentication_error'],
  expired_access_token: [401, 'authentication_error'],
  insufficient_permissions: [403, 'authentication_error'],
  not_found: [404, 'invalid_request_error'],
  unavailable_feature: [404, 'invalid_request_error'],
  validation_required: invalid,
  validation_format: invalid,
  offer_request_already_booked: invalid,
  payment_amount_does_not_match_order_amount: invalid,
  payment_currency_does_not_match_order_currency: invalid,
  offer_expired: state,
  offer_no_longer_available: [422, 'airline_error'],
  price_changed: [422, 'airline_error'],
  ancillary_service_not_available: [422, 'airline_error'],
  insufficient_balance: state,
  payment_declined: state,
  already_paid: state,
  past_payment_required_by_date: state,
  already_cancelled: state,
  order_not_cancellable: state,
  order_not_changeable: state,
  order_change_already_actioned: state,
  stale_quote: state,
  approval_denied: state,
  approval_timed_out: state,
  invalid_state: state,
  rate_limit_exceeded: [429, 'rate_limit_error'],
  internal_server_error: [500, 'api_error'],
  service_unavailable: [503, 'api_error'],
  gateway_timeout: [504, 'api_error'],
} as const;

export type ErrorCode = keyof typeof ERRORS;
export type Translations = Partial<Record<RefusalCode, ErrorCode>>;

export class DuffelError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** `refusal` is set when the pipeline gave it. `isOnRecord` is for a repeat, which the pipeline answered without one. */
    readonly details: { pointer?: string; refusal?: RefusalError; isOnRecord?: boolean } = {},
  ) {
    super(message);
  }
}

export const notFound = (what: string, id: string): DuffelError =>
  new DuffelError('not_found', `There is no ${what} ${quoted(id)}.`);

export const invalidAt = (pointer: string, message: string): DuffelError =>
  new DuffelError('validation_format', message, { pointer });

export const missingAt = (pointer: string, message: string): DuffelError =>
  new DuffelError('validation_required', message, { pointer });

const BY_CODE: Translations = {
  request_invalid: 'validation_format',
  body_too_large: 'malformed_data_param',
  authorization_missing: 'missing_authorization_header',
  identity_revoked: 'expired_access_token',
  mandate_revoked: 'expired_access_token',
  mandate_expired: 'expired_access_token',
  cap_exceeded: 'insufficient_balance',
  budget_exhausted: 'insufficient_balance',
  mandate_consumed: 'insufficient_balance',
  currency_mismatch: 'insufficient_balance',
  quote_expired: 'offer_expired',
  quote_unavailable: 'offer_no_longer_available',
  flight_unavailable: 'offer_no_longer_available',
  seat_unavailable: 'ancillary_service_not_available',
  payment_declined: 'payment_declined',
  payment_ambiguous: 'gateway_timeout',
  payment_processing: 'gateway_timeout',
  consent_denied: 'approval_denied',
  consent_expired: 'approval_timed_out',
  consent_mismatch: 'stale_quote',
  method_not_allowed: 'unavailable_feature',
};

const BY_STATUS: Record<number, ErrorCode> = {
  401: 'access_token_not_found',
  403: 'insufficient_permissions',
  404: 'not_found',
  429: 'rate_limit_exceeded',
  500: 'internal_server_error',
  503: 'service_unavailable',
};

/** A refusal as Duffel would give it. Its usual hint names tools that aren't here, so only what a fault added is kept. */
export function translated(refusal: RefusalError, here: Translations = {}): DuffelError {
  const { status, hint } = refusalKind(refusal.code);
  const code = here[refusal.code] ?? BY_CODE[refusal.code] ?? BY_STATUS[status] ?? 'invalid_state';
  const added = refusal.hint.startsWith(hint) ? refusal.hint.slice(hint.length) : '';
  const pointer = code === 'offer_request_already_booked' ? '/selected_offers' : undefined;
  return new DuffelError(code, refusal.message + added, { refusal, pointer });
}

export function errorResponse({ code, message, details: { pointer, refusal } }: DuffelError, id: string): Response {
  const [status, type] = ERRORS[code];
  const title = code.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
  const source = pointer === undefined ? undefined : { field: pointer.split('/').at(-1), pointer };
  const error = {
    type,
    code,
    title,
    message,
    source,
    documentation_url: 'https://duffel.com/docs/api/overview/errors',
  };
  const seconds = refusal?.retry_after ?? 1;
  // An HTTP date has no fractions, so it is rounded up: a client that waits until then is never early.
  const reset = new Date(Math.ceil(Date.now() / SECOND_MS + seconds) * SECOND_MS).toUTCString();
  const limit = { 'ratelimit-limit': '60', 'ratelimit-remaining': '0', 'ratelimit-reset': reset };
  const headers = { 'x-request-id': id, ...(status === 429 && { ...limit, 'retry-after': String(seconds) }) };
  return json({ errors: [error], meta: { status, request_id: id } }, status, headers);
}
