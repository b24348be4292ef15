import { orRefusal, Refusal, refusalKind } from '@/lib/base/refusal';
import { withoutCards } from '@/lib/base/secrets';
import { hashJson } from '@/lib/crypto/hash';
import { factsOfCaller, identified } from './call';
import { effectsOf } from './effect-rules';
import { takeExercise } from './input/exercise';
import { parseInput } from './input/parse';
import { asRefusal, type Invocation, type Kernel, type Outcome, unrecorded } from './invocation';
import { exampleOn, type Operation } from './operation';
import { AlreadyAnswered, RunningCall } from './running-call';

function readInput(
  { asked, repairs = [] }: Invocation,
  call: RunningCall,
): { operation: Operation; input: Record<string, unknown> } {
  if ('refusal' in asked) throw asked.refusal;
  const { operation } = asked;
  const labelled = takeExercise(asked.input, asked.exercise);
  call.exercise = labelled.exercise;
  const { value, warnings } = parseInput(operation.input, withoutCards(labelled.input), {
    strict: call.sandbox.strict,
    repairs: [...repairs, ...labelled.repairs],
    example: () => exampleOn(operation, call.now()),
  });
  call.warnings = warnings;
  call.input = value;
  call.fingerprint = hashJson([operation.name, value]);
  return { operation, input: value };
}

/** Most sandboxes have neither a fault nor a run, and so skip the reads that this takes. */
async function noteEffects({ operation, input }: ReturnType<typeof readInput>, call: RunningCall): Promise<void> {
  if (call.sandbox.faults !== null || call.sandbox.run !== null)
    call.effects = await effectsOf(operation.effects, input, call);
}

function checkAuthority({ authority }: Operation, call: RunningCall): void {
  const caller = authority === 'anyone' ? call.caller : identified(call);
  if (caller?.lapse && !(authority === 'buyer' && caller.mandateId)) throw caller.lapse;
  if (authority === 'trusted' && !caller?.vouched) {
    throw new Refusal(
      'authorization_denied',
      "The credential proves who is calling, but not that this sandbox's owner trusts them.",
      {
        hint: 'Ask your person for an agent token, or to pin your key.',
      },
    );
  }
}

/** Refusals are held back, so that the checks refuse in their stated order whatever order they ran in. */
async function answer(kernel: Kernel, invocation: Invocation, call: RunningCall): Promise<Outcome> {
  const { asked, sent, requester, answers } = invocation;
  const parsed = await orRefusal(() => readInput(invocation, call));

  if (!(parsed instanceof Refusal)) {
    call.correlationId = (await parsed.operation.correlate?.(parsed.input, call)) ?? call.correlationId;
    if (call.sandbox.faults !== null) {
      // What a call attempts can depend on who makes it. This look at the credential uses nothing up.
      const claimed = await orRefusal(() => kernel.identify({ ...requester, sandbox: call.sandbox }));
      call.caller = claimed instanceof Refusal ? undefined : claimed;
      await noteEffects(parsed, call);
      call.caller = undefined;
    }
    Object.assign(call, await kernel.faults.before(call, invocation));
    call.feePercent ??= invocation.feePercent;
  }

  // Even a malformed call is identified, so that its entry and its task belong to its caller.
  const signedFor = 'refusal' in asked ? undefined : { action: asked.operation.name, input: sent ?? asked.input };
  const caller = await orRefusal(() => kernel.identify({ ...requester, sandbox: call.sandbox }, signedFor));
  if (!(caller instanceof Refusal)) call.caller = caller;

  if (parsed instanceof Refusal) throw parsed;
  const { operation, input } = parsed;
  await noteEffects(parsed, call);
  if (caller instanceof Refusal) throw caller;
  checkAuthority(operation, call);

  const earlier = await answers?.recall(call.read, call);
  if (earlier) return earlier;

  const output = await operation.handle(input, call);
  if (call.concluded) return call.concluded;
  const outcome = call.success(output);
  if (!answers) return outcome;
  // A twin may have been answered while this call waited for it.
  return (await answers.recall(call.read, call)) ?? call.settle(async () => outcome);
}

/** A refusal's own unit was rolled back, so it is recorded in a new one. */
function recordRefusal(invocation: Invocation, call: RunningCall, refusal: Refusal): Promise<Outcome> {
  const isRevoked = call.caller?.mandateId && call.caller.lapse?.code === 'identity_revoked';
  const error = (isRevoked ? refusal.underRevokedMandate() : refusal).describe(call.correlationId);
  if (error.hint === refusalKind('mandate_revoked').hint)
    call.tell({
      about: 'mandate',
      id: String(refusal.details.facts?.mandate_id ?? call.caller?.mandateId),
      status: 'revoked',
    });
  // A credential that no longer counts must not be given its agent's earlier answers.
  if (call.caller?.lapse === refusal) call.fingerprint = undefined;
  return call.settle(async (unit) => {
    unit.record('request.refused', {
      reason: error.code,
      step: error.step ?? null,
      agent: invocation.service.id,
      operation: invocation.asked.operation?.name ?? null,
      protocol: invocation.protocol,
      ...factsOfCaller(call.caller),
      ...refusal.details.facts,
    });
    return { ok: false, error: call.description ? { ...error, hint: `${error.hint} ${call.description}` } : error };
  });
}

async function outcomeOf(kernel: Kernel, invocation: Invocation, call: RunningCall): Promise<Outcome> {
  try {
    try {
      call.sandbox = await kernel.script.before(invocation);
      const outcome = await answer(kernel, invocation, call);
      if (outcome.ok && !invocation.late && !invocation.isOwners) call.loss = await kernel.faults.lossOf(call);
      return outcome;
    } catch (error) {
      if (error instanceof AlreadyAnswered) throw error;
      const refusal = asRefusal(error, call.correlationId, kernel.monitor);
      if (refusal.details.overLimit || refusal.code === 'service_unavailable') throw refusal;
      return await recordRefusal(invocation, call, refusal);
    }
  } catch (error) {
    if (error instanceof AlreadyAnswered) return error.outcome;
    return { ok: false, error: unrecorded(error, call.correlationId, kernel.monitor) };
  }
}

/** The one pipeline. Every call from every protocol passes through it, and it never throws. */
export async function invoke(kernel: Kernel, invocation: Invocation): Promise<Outcome> {
  const { requester, protocol, service, late } = invocation;
  const [call, began] = [new RunningCall(kernel, invocation), kernel.clock()];
  let outcome = await outcomeOf(kernel, invocation, call);
  const { operationName: operation, input, warnings: repairs, entries, effects, told, loss } = call;
  const isLost = loss !== undefined || late !== undefined;
  const observed = { agent: service.id, operation, input, repairs, entries };
  if (requester.sandbox.run !== null) {
    try {
      await kernel.script.witness({ ...observed, outcome, requester, protocol, began, effects, told, isLost, late });
      await kernel.script.after(call.sandbox);
    } catch (error) {
      // An answer that its run has no record of must not leave.
      outcome = { ok: false, error: unrecorded(error, call.correlationId, kernel.monitor) };
    }
  }
  if (loss) requester.hangUp(loss);
  requester.observe?.({ ...observed, outcome });
  return outcome;
}
