import { detached, signCheckout } from '@/lib/authority/ap2/signed-checkout';
import { epochSeconds } from '@/lib/base/clock';
import type { RefusalError } from '@/lib/base/refusal';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import { signJws } from '@/lib/crypto/signing-key';
import type { Requester } from '@/lib/kernel/invocation';
import type { Keyring } from '@/lib/ledger/keyring';
import type { Seller } from '@/lib/payments/seller';
import { UCP_VERSION } from './capabilities';
import type { References, SessionAnswer } from './document';
import { ap2ErrorFor, describeError, statusFor } from './errors';
import { type Message, type PlainAnswer, warning } from './message';

export interface Reply {
  status: number;
  body: object;
}

/** Who signs, and what every receipt of theirs says. */
export interface Signatory {
  keys: Keyring;
  claims: { iss: string; sandbox: string };
}

export const signatoryOf = (keys: Keyring, { agentId }: Seller, { links, sandbox }: Requester): Signatory => ({
  keys,
  claims: { iss: links.agent(agentId), sandbox: sandbox.id },
});

function receipts(
  { keys, claims }: Signatory,
  cited: Partial<References>,
  common: object,
  checkout: object,
  payment: object,
): object {
  const sign = (reference: string | undefined, own: object): string | undefined =>
    reference && signJws(keys.signing, JWS_TYPE.ap2Receipt, { ...claims, ...common, ...own, reference });
  return { checkout_receipt: sign(cited.checkout, checkout), payment_receipt: sign(cited.payment, payment) };
}

function successReceipts(signatory: Signatory, { sale, references }: SessionAnswer): object {
  if (!sale || !references) return {};
  const { iat, evidence, orderId, paymentId, intentId } = sale;
  // No card network takes part, so the rail's id stands for both.
  const confirmed = { payment_id: paymentId, psp_confirmation_id: intentId, network_confirmation_id: intentId };
  return receipts(signatory, references, { status: 'Success', iat, evidence }, { order_id: orderId }, confirmed);
}

function signedCheckout(
  signatory: Signatory,
  answer: SessionAnswer,
  first: Message[],
  refusalReceipts: object = {},
): object {
  const checkout = { ...answer.checkout, messages: [...first, ...answer.checkout.messages] };
  if (!answer.signed) return checkout;
  const merchant_authorization = detached(signCheckout(signatory.keys, checkout));
  return { ...checkout, ap2: { merchant_authorization, ...successReceipts(signatory, answer), ...refusalReceipts } };
}

/** What the pipeline adds to an output goes among the messages, where the signature covers it. */
export function successReply(signatory: Signatory, output: Record<string, unknown>, status: number): Reply {
  const { warnings = [], description, ...answer } = output as { warnings?: string[]; description?: string };
  const messages = warnings.map((content) => warning('input_repaired', content));
  if (description) messages.push({ type: 'info', code: 'description', content: description });
  if ('checkout' in answer) return { status, body: signedCheckout(signatory, answer as SessionAnswer, messages) };
  return { status, body: { ...answer, messages: [...messages, ...(answer as PlainAnswer).messages] } };
}

export function bareRefusalReply(error: RefusalError): Reply {
  const [status, described] = [statusFor(error), describeError(error)];
  if (status !== 200) return { status, body: described };
  // One that points at a member of the request can be mended by changing that.
  const messages = [{ type: 'error', severity: error.path ? 'recoverable' : 'unrecoverable', ...described }];
  return { status, body: { ucp: { version: UCP_VERSION, status: 'error' }, messages } };
}

/** The checkout as it stands, with the refusal first among its messages and a receipt for each mandate refused. */
export function refusalReply(
  signatory: Signatory,
  error: RefusalError,
  answer: SessionAnswer,
  presented: Partial<References>,
  now: Date,
): Reply {
  if (statusFor(error) !== 200) return bareRefusalReply(error);
  const isOver = ['completed', 'canceled'].includes(answer.checkout.status);
  const message: Message = {
    type: 'error',
    severity: isOver ? 'unrecoverable' : 'recoverable',
    ...describeError(error),
  };
  const { correlation_id, message: error_description } = error;
  const refused = {
    status: 'Error',
    iat: epochSeconds(now),
    error: ap2ErrorFor(error),
    error_description,
    correlation_id,
  };
  // An Error receipt frees an agent to spend elsewhere, so a checkout whose payment has begun never gets one.
  const hasBegun = answer.sale !== undefined || answer.checkout.status === 'complete_in_progress';
  const signed = hasBegun ? {} : receipts(signatory, presented, refused, {}, { payment_id: answer.checkout.id });
  return { status: 200, body: signedCheckout(signatory, answer, [message], signed) };
}
