import { auditChain } from './chain';
import { type Answer, AuditError, at, exchange, required, type Send } from './http';
import { judge, type VectorResult } from './judge';
import { Signer } from './signer';
import { type AuditSandbox, Stage } from './stage';
import { VECTORS } from './vectors';

const SANDBOX = { seed: 1, now: '2031-01-06T09:00:00Z', frozen: true, anonymous_searches: { day: 1000, month: 1000 } };

const LAPSE_SECONDS = 240;

export interface Scorecard {
  seller: string;
  /** The sandbox that the audit ran in. It is kept, so anyone can check the evidence. */
  sandbox: { id: string; base_url: string };
  audited_at: string;
  chain: { verified: boolean; entries: number; head: string | null };
  passed: number;
  failed: number;
  results: VectorResult[];
  /** All of the above, signed by the auditor's own key, which is in its header. */
  jws: string;
}

export interface AuditOptions {
  /** The server's root. */
  url: string;
  operatorKey: string;
  send: Send;
  onProgress?: (done: number, total: number) => void;
}

async function createSandbox({ url, operatorKey, send }: AuditOptions): Promise<AuditSandbox> {
  const created = required(
    await exchange(send, 'POST', `${url}/api/control/sandboxes`, operatorKey, SANDBOX),
    `Creating a sandbox at ${url}`,
  );
  const text = (field: string): string => String(at(created, field));
  return { id: text('id'), url: `${url}/s/${text('id')}`, baseUrl: text('base_url'), ownerKey: text('owner_key') };
}

/** Replays every vector in a sandbox of its own, then judges each by its answer and by the ledger. */
export async function runAudit(options: AuditOptions): Promise<Scorecard> {
  const { url, send, onProgress } = options;
  const [sandbox, second] = [await createSandbox(options), await createSandbox(options)];

  const answers: (Answer | string)[] = [];
  for (const vector of VECTORS) {
    const stage = new Stage(send, sandbox, vector.id, new Stage(send, second, vector.id));
    answers.push(
      await vector
        .run(stage)
        .catch((error: Error) =>
          error instanceof AuditError
            ? error.message
            : `The seller's answers were not as published (${error.message}).`,
        ),
    );
    onProgress?.(answers.length, VECTORS.length);
  }
  // Some vectors leave requests undecided, and on a frozen clock those would wait for the owner for ever.
  await exchange(send, 'POST', `${sandbox.url}/api/control/clock`, sandbox.ownerKey, {
    advance_seconds: LAPSE_SECONDS,
  });
  await exchange(send, 'DELETE', `${url}/api/control/sandboxes/${second.id}`, second.ownerKey);

  const chain = await auditChain(
    String(required(await exchange(send, 'GET', `${sandbox.url}/api/ledger/export`), 'Exporting the ledger')),
  );
  const results = await Promise.all(
    VECTORS.map((vector, index) => judge(vector, answers[index] ?? 'It was not run.', chain)),
  );
  const passed = results.filter((result) => result.passed).length;
  const body = {
    seller: new URL(sandbox.baseUrl).origin,
    sandbox: { id: sandbox.id, base_url: sandbox.baseUrl },
    audited_at: new Date().toISOString(),
    chain: {
      verified: chain.problem === undefined,
      entries: chain.entries.length,
      head: chain.entries.at(-1)?.hash ?? null,
    },
    passed,
    failed: results.length - passed,
    results,
  };
  const auditor = await Signer.create();
  return { ...body, jws: await auditor.sign('scorecard+jwt', body, { jwk: auditor.jwk }) };
}
