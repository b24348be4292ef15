import { writeFileSync } from 'node:fs';
import { runAudit, type Scorecard } from '@/lib/audit/audit';
import { AuditError } from '@/lib/audit/http';
import { explaining, StartupError } from '@/lib/base/startup-error';
import { findOperatorKey } from '@/lib/runtime/secrets';
import { processEnvironment, readAccess } from '@/lib/runtime/settings';
import { baseUrlOf, callControl } from './control-client';
import { formatTable } from './terminal-text';

interface AuditFlags {
  dataDir?: string;
  out?: string;
  publish: boolean;
  json?: boolean;
}

function describe({ results, passed, failed, chain, sandbox }: Scorecard): string {
  const rows = results.map(({ id, title, problems, evidence }) => [
    problems.length === 0 ? 'pass' : 'FAIL',
    id,
    title,
    problems.length === 0 ? `entries ${evidence.map(({ seq }) => seq).join(', ')}` : problems.join(' '),
  ]);
  return `${formatTable(rows)}

The chain of ${chain.entries} entries ${chain.verified ? 'verifies' : 'DOES NOT VERIFY'}: ${sandbox.base_url}/ledger
${passed} of ${passed + failed} vectors passed.`;
}

function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(done < total ? `Vector ${done} of ${total}\r` : `${' '.repeat(20)}\r`);
}

export async function audit(given: string, flags: AuditFlags): Promise<void> {
  // The audit makes a sandbox of its own, so any sandbox's base stands for the server.
  const url = baseUrlOf(given).replace(/\/s\/\w+$/, '');
  const operatorKey = findOperatorKey(readAccess({ dataDir: flags.dataDir }, processEnvironment()));
  const scorecard = await runAudit({ url, operatorKey, send: fetch, onProgress: showProgress }).catch(
    (error: unknown) => {
      throw error instanceof AuditError ? new StartupError(error.message) : error;
    },
  );

  console.log(flags.json ? JSON.stringify(scorecard) : describe(scorecard));
  process.exitCode = scorecard.failed === 0 ? 0 : 1;
  const { out } = flags;
  if (out) explaining(`Cannot write ${out}`, () => writeFileSync(out, `${JSON.stringify(scorecard, null, 2)}\n`));
  if (!flags.publish) return;
  await callControl({ ...flags, url }, 'PUT /scorecard', { jws: scorecard.jws });
  if (!flags.json) console.log(`The signed scorecard is at ${url}/api/scorecard`);
}
