import { counted } from '@/lib/base/counted';
import { nodeSuite } from '@/lib/crypto/node-suite';
import { readLines } from '@/lib/ledger/verify/lines';
import { type Verdict, verifyExport } from '@/lib/ledger/verify/verify-export';
import { baseUrlOf } from './control-client';
import { printable } from './terminal-text';
import { UsageError } from './usage-error';
import { readExport, readPinnedKeys, readReceipt } from './verify-inputs';

const PROGRESS_EVERY = { terminal: 2000, log: 100_000 };

interface VerifyFlags {
  trust?: string;
  receipt?: string;
  json?: boolean;
}

function describe(verdict: Verdict, pinned: boolean): string[] {
  if (!verdict.ok) return [`FAILED at line ${verdict.fault.line}: ${verdict.fault.message}`];
  const { entries, instances, sandbox, head, receipt_seq: receiptSeq, domain_keys: domainKeys } = verdict;
  return [
    `OK: ${counted(entries, 'entry', 'entries')} of sandbox ${sandbox}, signed by ${counted(instances, 'instance')}.`,
    `Head: ${head}`,
    `Domain key: ${domainKeys.join(', ')}${pinned ? ' (pinned)' : ''}`,
    ...(receiptSeq === undefined
      ? []
      : [`The receipt is genuine, and the chain still holds entry ${receiptSeq}, which it cites.`]),
    ...(pinned || receiptSeq !== undefined
      ? []
      : [
          'This shows only that the chain agrees with itself. Add --trust to pin who signed it, or --receipt to expose a cut or rewritten chain.',
        ]),
  ];
}

function showProgress(entries: number): void {
  const { isTTY } = process.stderr;
  if (entries % (isTTY ? PROGRESS_EVERY.terminal : PROGRESS_EVERY.log) === 0)
    process.stderr.write(`${entries} entries checked${isTTY ? '\r' : '\n'}`);
}

/** Prints the verdict on an export and sets the exit code: 0 when it holds, 1 when not. Throws when an input can't be read. */
export async function verify(given: string | undefined, flags: VerifyFlags): Promise<void> {
  const receipt = flags.receipt === undefined ? undefined : readReceipt(flags.receipt);
  const pinned = flags.trust === undefined ? undefined : readPinnedKeys(flags.trust);
  const source = given ?? (receipt && baseUrlOf(receipt.issuer));
  if (source === undefined) throw new UsageError('Name an export file or a base URL, or pass --receipt.');

  const verdict = await verifyExport(readLines(readExport(source)), {
    suite: nodeSuite,
    pinned,
    receipt: receipt?.jws,
    onProgress: showProgress,
  });
  if (process.stderr.isTTY) process.stderr.clearLine(0);
  console.log(
    flags.json
      ? JSON.stringify({ ...verdict, pinned: pinned !== undefined })
      : describe(verdict, pinned !== undefined)
          .map(printable)
          .join('\n'),
  );
  process.exitCode = verdict.ok ? 0 : 1;
}
