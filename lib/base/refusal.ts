import type { JsonObject } from './json';
import { checkoutRefusals } from './refusals/checkout';
import { consentRefusals } from './refusals/consent';
import type { RefusalKind } from './refusals/kind';
import { platformRefusals } from './refusals/platform';
import { serviceRefusals } from './refusals/services';
import { ucpRefusals } from './refusals/ucp';

export const REFUSALS = {
  ...checkoutRefusals,
  ...ucpRefusals,
  ...consentRefusals,
  ...serviceRefusals,
  ...platformRefusals,
};

export type RefusalCode = keyof typeof REFUSALS;

export function refusalKind(code: RefusalCode): RefusalKind {
  return REFUSALS[code];
}

/** What a caller is told, in every protocol. */
export interface RefusalError {
  code: RefusalCode;
  message: string;
  hint: string;
  retryable: boolean;
  step?: number;
  /** Seconds, on retryable refusals. A2A and MCP callers see no Retry-After header. */
  retry_after?: number;
  /** Where the person decides, on `consent_pending` and `payment_action_required`. */
  approval_url?: string;
  /** A JSONPath to the member of the request that is at fault, where UCP asks for one. */
  path?: string;
  correlation_id: string;
}

interface RefusalDetails {
  hint?: string;
  retryAfterSeconds?: number;
  approvalUrl?: string;
  path?: string;
  /** Over a stated limit. Counted, because recording it would do the harm that the limit prevents. */
  overLimit?: boolean;
  /** Added to the `request.refused` entry, so never a caller's own text. */
  facts?: JsonObject;
}

export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly details: RefusalDetails = {},
  ) {
    super(message);
  }

  /** The same refusal with the hint to stop. One that is worth a retry keeps its own, since a payment may be under way. */
  underRevokedMandate(): Refusal {
    if (refusalKind(this.code).retryable) return this;
    return new Refusal(this.code, this.message, { ...this.details, hint: refusalKind('mandate_revoked').hint });
  }

  describe(correlationId: string): RefusalError {
    const kind = refusalKind(this.code);
    return {
      code: this.code,
      message: this.message,
      hint: this.details.hint ?? kind.hint,
      retryable: kind.retryable ?? false,
      ...(kind.step !== undefined && { step: kind.step }),
      ...(kind.retryable && { retry_after: Math.max(1, Math.ceil(this.details.retryAfterSeconds ?? 1)) }),
      ...(this.details.approvalUrl !== undefined && { approval_url: this.details.approvalUrl }),
      ...(this.details.path !== undefined && { path: this.details.path }),
      correlation_id: correlationId,
    };
  }
}

/** Refuses input that is wrong in itself. The message says what is wrong, and the hint what to send instead. */
export const invalidRequest = (message: string, hint?: string): Refusal =>
  new Refusal('request_invalid', message, { hint });

/** A caller's value, short and unmistakably quoted, for use inside a message. */
export function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 60 ? `${text.slice(0, 57).toWellFormed()}…` : text;
}

/** For an id in a path of the control API, whose list is at the plural of `kind`. */
export const noSuch = (kind: string, id: string): Refusal =>
  new Refusal('not_found', `This sandbox has no ${kind} ${quoted(id)}.`, {
    hint: `GET /api/control/${kind}s lists them.`,
  });

/** What `work` gives, or the refusal that it throws. */
export async function orRefusal<Value>(work: () => Value | Promise<Value>): Promise<Value | Refusal> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** What `work` gives, or nothing when it refuses. */
export const unlessRefused = <Value>(work: () => Value | Promise<Value>): Promise<Value | undefined> =>
  orRefusal(work).then((result) => (result instanceof Refusal ? undefined : result));
