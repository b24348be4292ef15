import { referenceOf } from '@/lib/authority/ap2/sd-jwt';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { Refusal, type RefusalError } from '@/lib/base/refusal';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Invocation, Kernel, Outcome, Requester } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import { findSession } from '@/lib/payments/sessions/session';
import { findCart } from '@/lib/payments/storefront/cart';
import type { Binding } from './binding';
import { COMPLETE_SESSION } from './checkout-operations';
import { answerOf, type References } from './document';
import { statusFor } from './errors';
import { KeyedReplies, type KeyedRequest, keyProblem } from './idempotency';
import { completion, mandatesIn } from './input';
import { bareRefusalReply, type Reply, refusalReply, signatoryOf, successReply } from './reply';
import { cartDocument } from './storefront/cart-operations';

/** A request, as either transport reads it. */
export interface UcpRequest extends Pick<Invocation, 'asked' | 'repairs' | 'negotiate'>, Omit<KeyedRequest, 'scope'> {
  /** Of the checkout, cart or order that it is about, or empty. */
  id: string;
}

export interface Exchanged extends Reply {
  error: RefusalError | undefined;
}

/** Called only for a request that got as far as its session, and whose input therefore parses. */
function presentedIn(input: unknown): Partial<References> {
  const { checkout, payment } = mandatesIn(parseInput(completion, input, { strict: false }).value);
  return { checkout: checkout && referenceOf(checkout), payment: payment && referenceOf(payment) };
}

const BATCHES = { ids: LIMITS.catalogList, line_items: LIMITS.cartLines };

/** UCP has a code of its own for this, where the pipeline would call it invalid. */
function batchProblem({ asked }: Pick<UcpRequest, 'asked'>): Refusal | undefined {
  const input = 'input' in asked && isRecord(asked.input) ? asked.input : {};
  for (const [name, most] of Object.entries(BATCHES)) {
    const list = input[name];
    if (Array.isArray(list) && list.length > most)
      return new Refusal('request_too_large', `${name} has ${list.length} items, and can have at most ${most}.`, {
        overLimit: true,
      });
  }
  return undefined;
}

/** Sends a request through the pipeline, and gives UCP's answer to it. */
export async function exchange(
  kernel: Kernel,
  { service, seller, operation }: Binding,
  requester: Requester,
  { id, key, digest, repairs, negotiate, ...request }: UcpRequest,
): Promise<Exchanged> {
  const { sandbox, links } = requester;
  const isRead = operation.safety === 'read';
  const refusal = batchProblem(request) ?? (isRead ? undefined : keyProblem(key));
  const asked = refusal ? { operation, refusal } : request.asked;

  const signatory = signatoryOf(kernel.keys, seller, requester);
  const plainReply = (outcome: Outcome): Reply =>
    outcome.ok
      ? successReply(signatory, outcome.output, operation.safety === 'create' ? 201 : 200)
      : bareRefusalReply(outcome.error);

  const keyed = { key, digest, scope: [sandbox.id, seller.merchantId, operation.name] };
  const answers = new KeyedReplies(kernel, keyed, async (unit, { caller, fingerprint }, outcome) => {
    if (outcome.ok || !caller || !fingerprint || 'refusal' in asked) return plainReply(outcome);
    const where = { id, sandboxId: sandbox.id, actor: caller.actor };
    const isMendable = statusFor(outcome.error) === 200 && outcome.error.code !== 'not_found';
    const cart = seller.storefront && isMendable && (await findCart(unit.db, seller, where));
    if (cart) return { status: 200, body: cartDocument(cart, outcome.error) };
    const session = await findSession(unit.db, seller, where, unit.now);
    if (!session) return plainReply(outcome);
    const presented = operation.name === COMPLETE_SESSION ? presentedIn(asked.input) : {};
    return refusalReply(signatory, outcome.error, answerOf(session, seller, links), presented, unit.now);
  });

  const invocation = { requester, service, asked, repairs, negotiate, answers: isRead ? undefined : answers };
  const outcome = await invoke(kernel, { ...invocation, protocol: 'ucp' });
  return { ...(answers.replies.get(outcome) ?? plainReply(outcome)), error: outcome.ok ? undefined : outcome.error };
}
