import { createHash } from 'node:crypto';
import { referenceOf } from '@/lib/authority/ap2/sd-jwt';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Operation, Service } from '@/lib/kernel/operation';
import type { Outcome } from '@/lib/kernel/outcome';
import { answerOf, type References } from '@/lib/payments/sessions/document';
import { completion, mandatesIn } from '@/lib/payments/sessions/input';
import { findSession, SESSION_OPERATIONS, type Shop } from '@/lib/payments/sessions/session';
import { queryOf } from '@/lib/protocols/http/body';
import { json, refusalHeaders } from '@/lib/protocols/http/respond';
import type { RouteContext } from '@/lib/protocols/http/route';
import { askedInBody } from '@/lib/protocols/rest/operation-endpoint';
import { withPathInputs } from '@/lib/protocols/rest/resource-routes';
import { KeyedReplies, keyProblem } from './idempotency';
import { bareRefusalReply, type Reply, refusalReply, successReply } from './reply';

/** Called only for a request that got as far as its session, and whose input therefore parses. */
function presentedIn(input: unknown): Partial<References> {
  const { checkout, payment } = mandatesIn(parseInput(completion, input, { strict: false }).value);
  return { checkout: checkout && referenceOf(checkout), payment: payment && referenceOf(payment) };
}

export async function handleUcp(
  kernel: Kernel,
  service: Service,
  shop: Shop,
  operation: Operation,
  { request, requester, params }: RouteContext,
): Promise<Response> {
  const { sandbox, links } = requester;
  const isRead = operation.effect === 'read';
  const body = isRead
    ? { asked: { operation, input: {}, exercise: queryOf(request).exercise }, repairs: [] }
    : await askedInBody(request, operation);
  const key = request.headers.get('idempotency-key');
  const refusal = isRead ? undefined : keyProblem(key);
  const asked = refusal ? { operation, refusal } : withPathInputs(body.asked, params);

  const signatory = { keys: kernel.keys, claims: { iss: links.agent(shop.agentId), sandbox: sandbox.id } };
  const plainReply = (outcome: Outcome): Reply =>
    outcome.ok
      ? successReply(signatory, outcome.output, operation.effect === 'create' ? 201 : 200)
      : bareRefusalReply(outcome.error);

  const id = params.id ?? '';
  const digest = createHash('sha256')
    .update(`${id}\n`)
    .update(request.received ?? '')
    .digest('hex');
  const keyed = { key, digest, scope: [sandbox.id, shop.merchantId, operation.name] };
  const answers = new KeyedReplies(kernel, keyed, async (unit, { caller, fingerprint }, outcome) => {
    if (outcome.ok || !caller || !fingerprint || 'refusal' in asked) return plainReply(outcome);
    const session = await findSession(unit.db, shop, { id, sandboxId: sandbox.id, actor: caller.actor }, unit.now);
    if (!session) return plainReply(outcome);
    const presented = operation.name === SESSION_OPERATIONS.complete ? presentedIn(asked.input) : {};
    return refusalReply(signatory, outcome.error, answerOf(session, shop, links), presented, unit.now);
  });

  const outcome = await invoke(kernel, {
    requester,
    protocol: 'ucp',
    service,
    asked,
    repairs: body.repairs,
    answers: isRead ? undefined : answers,
  });
  const reply = answers.replies.get(outcome) ?? plainReply(outcome);
  return json(reply.body, reply.status, outcome.ok ? {} : refusalHeaders(outcome.error));
}
