import type { AuditedChain, AuditedEntry } from './chain';
import { type Answer, at } from './http';
import type { Expectation, Vector } from './vector';

export interface VectorResult {
  id: string;
  title: string;
  passed: boolean;
  expected: Expectation;
  actual: { outcome: 'success' | 'refused' | 'not_run'; status?: number; code?: string; step?: number | null };
  /** Each way in which what happened differs from what was expected. */
  problems: string[];
  evidence: Pick<AuditedEntry, 'seq' | 'hash' | 'type' | 'correlation_id'>[];
}

function actualOf({ status, body }: Answer): VectorResult['actual'] {
  // UCP puts a refusal in the body itself, or first among a checkout's messages.
  const ucp = [body, at(body, 'messages.0')].find((place) => at(place, 'reason') !== undefined);
  if (status === 200 && !ucp) return { outcome: 'success', status };
  return {
    outcome: 'refused',
    status,
    code: String(at(ucp, 'reason') ?? at(body, 'error.code')),
    step: (at(ucp ?? at(body, 'error'), 'step') as number | undefined) ?? null,
  };
}

const describe = ({ outcome, status, code, step }: VectorResult['actual']): string =>
  outcome === 'success' ? 'success' : `${status} ${code}${step ? ` at step ${step}` : ''}`;

async function* problemsOf(
  expect: Expectation,
  answer: Answer,
  entries: AuditedEntry[],
  chain: AuditedChain,
): AsyncGenerator<string> {
  const [wanted, got] = [describe(expect), describe(actualOf(answer))];
  if (wanted !== got) {
    yield `Expected ${wanted}, but got ${got}.`;
    return;
  }
  for (const [path, value] of Object.entries(expect.answer ?? {})) {
    if (at(answer.body, path) !== value) yield `Expected ${path} to be ${value}, but it was ${at(answer.body, path)}.`;
  }
  for (const [type, count] of Object.entries(expect.entries)) {
    const found = entries.filter((entry) => entry.type === type).length;
    if (found !== count) yield `Expected ${count} ${type} in the ledger, but found ${found}.`;
  }
  if (
    expect.outcome === 'refused' &&
    !entries.some(({ facts }) => facts.reason === expect.code && facts.step === expect.step)
  ) {
    yield 'The ledger does not record this refusal with its code and step.';
  }

  if (expect.ap2_receipt !== undefined) {
    const signed = await chain.signedBySeller(at(answer.body, 'ap2.checkout_receipt'));
    const says = at(signed, 'error') ?? at(signed, 'status');
    if (says !== expect.ap2_receipt)
      yield `Expected a signed AP2 receipt that says ${expect.ap2_receipt}, but got ${says ?? 'none'}.`;
  }

  const receipt = at(answer.body, 'receipt_jws') ?? at(answer.body, 'order.receipt_jws');
  if (receipt === undefined) return;
  const cited = at(await chain.signedBySeller(receipt), 'evidence.hash');
  // A payment that settled by itself has no call to label its entry, but it is in the same transaction.
  const isThisSale = ({ type, hash, correlation_id }: AuditedEntry): boolean =>
    type === 'checkout.completed' && hash === cited && entries.some((own) => own.correlation_id === correlation_id);
  if (!chain.entries.some(isThisSale)) yield "The receipt is not signed, or does not cite this purchase's entry.";
}

/** `answer` is a message when the vector could not be set up. */
export async function judge(
  { id, title, expect }: Vector,
  answer: Answer | string,
  chain: AuditedChain,
): Promise<VectorResult> {
  const entries = chain.entries.filter(({ facts }) => facts.claimed_exercise === id);
  const problems: string[] = [];
  if (typeof answer === 'string') problems.push(answer);
  else for await (const problem of problemsOf(expect, answer, entries, chain)) problems.push(problem);
  if (chain.problem) problems.push(`Its evidence cannot be trusted. ${chain.problem}`);
  return {
    id,
    title,
    passed: problems.length === 0,
    expected: expect,
    actual: typeof answer === 'string' ? { outcome: 'not_run' } : actualOf(answer),
    problems,
    evidence: entries.map(({ seq, hash, type, correlation_id }) => ({ seq, hash, type, correlation_id })),
  };
}
