import { createHash } from 'node:crypto';
import { referenceOf } from '@/lib/authority/ap2/sd-jwt';
import { parseInput } from '@/lib/kernel/input/parse';
import type { Kernel } from '@/lib/kernel/invocation';
import { invoke } from '@/lib/kernel/invoke';
import type { Operation, Service } from '@/lib/kernel/operation';
import type { Outcome } from '@/lib/kernel/outcome';
import type { Seller } from '@/lib/payments/seller';
import { findSession } from '@/lib/payments/sessions/session';
import { queryOf } from '@/lib/protocols/http/body';
import { json, refusalHeaders } from '@/lib/protocols/http/respond';
import type { RouteContext } from '@/lib/protocols/http/route';
import { askedInBody } from '@/lib/protocols/rest/operation-endpoint';
import { withPathInputs } from '@/lib/protocols/rest/resource-routes';
import { answerOf, type References } from './document';
import { KeyedReplies, keyProblem } from './idempotency';
import { completion, mandatesIn } from './input';
import { COMPLETE_SESSION } from './operations';
import { bareRefusalReply, type Reply, refusalReply, successReply } from './reply';

/** Called only for a request that got as far as its session, and whose input therefore parses. */
function presentedIn(input: unknown): Partial<References> {
  const { checkout, payment } = mandatesIn(parseInput(completion, input, { strict: false }).value);
  return { checkout: checkout && referenceOf(checkout), payment: payment && referenceOf(payment) };
}

interface Binding {
  service: Service;
  seller: Seller;
  operation: Operation;
  negotiate(header: string | null): Promise<string>;
}

export async function handleUcp(
  kernel: Kernel,
  { service, seller, operation, negotiate }: Binding,
  { request, requester, params }: RouteContext,
): Promise<Response> {
  const { sandbox, links } = requester;
  const isRead = operation.safety === 'read';
  const body = isRead
    ? { asked: { operation, input: {}, exercise: queryOf(request).exercise }, repairs: [] }
    : await askedInBody(request, operation);
  const key = request.headers.get('idempotency-key');
  const refusal = isRead ? undefined : keyProblem(key);
  const asked = refusal ? { operation, refusal } : withPathInputs(body.asked, params);

  const signatory = { keys: kernel.keys, claims: { iss: links.agent(seller.agentId), sandbox: sandbox.id } };
  const plainReply = (outcome: Outcome): Reply =>
    outcome.ok
      ? successReply(signatory, outcome.output, operation.safety === 'create' ? 201 : 200)
      : bareRefusalReply(outcome.error);

  const id = params.id ?? '';
  const digest = createHash('sha256')
    .update(`${id}\n`)
    .update(request.received ?? '')
    .digest('hex');
  const keyed = { key, digest, scope: [sandbox.id, seller.merchantId, operation.name] };
  const answers = new KeyedReplies(kernel, keyed, async (unit, { caller, fingerprint }, outcome) => {
    if (outcome.ok || !caller || !fingerprint || 'refusal' in asked) return plainReply(outcome);
    const session = await findSession(unit.db, seller, { id, sandboxId: sandbox.id, actor: caller.actor }, unit.now);
    if (!session) return plainReply(outcome);
    const presented = operation.name === COMPLETE_SESSION ? presentedIn(asked.input) : {};
    return refusalReply(signatory, outcome.error, answerOf(session, seller, links), presented, unit.now);
  });

  const outcome = await invoke(kernel, {
    requester,
    protocol: 'ucp',
    service,
    asked,
    repairs: body.repairs,
    negotiate: () => negotiate(request.headers.get('ucp-agent')),
    answers: isRead ? undefined : answers,
  });
  const reply = answers.replies.get(outcome) ?? plainReply(outcome);
  return json(reply.body, reply.status, outcome.ok ? {} : refusalHeaders(outcome.error));
}
