import { isRecord, tryParseJson } from '@/lib/base/json';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import type { CryptoSuite, PublicJwk } from '@/lib/crypto/suite';
import { type Evidence, GENESIS_HASH } from '@/lib/ledger/entry';
import { checkEntry } from './check-entry';
import { ChainFault, type FaultKind } from './fault';
import { type TrustedKeys, trustKeys } from './trusted-keys';

export interface VerifyOptions {
  suite: CryptoSuite;
  /** Domain keys from elsewhere, used instead of the export's own. */
  pinned?: PublicJwk[] | undefined;
  /** A receipt whose entry the chain must hold. */
  receipt?: string | undefined;
  /** Called after each entry, and awaited, so that a page can paint. */
  onProgress?: (entries: number) => void | Promise<void>;
}

export type Verdict =
  | {
      ok: true;
      sandbox: string;
      entries: number;
      head: string;
      instances: number;
      domain_keys: string[];
      receipt_seq?: number;
    }
  | { ok: false; entries: number; fault: { kind: FaultKind; message: string; seq?: number; line: number } };

interface Cited extends Evidence {
  sandbox: unknown;
}

async function citedBy(receipt: string, keys: TrustedKeys): Promise<Cited> {
  const claims = await keys.signedClaims(receipt, JWS_TYPE.receipt);
  const { seq, hash }: Record<string, unknown> = isRecord(claims?.evidence) ? claims.evidence : {};
  if (!claims || typeof seq !== 'number' || typeof hash !== 'string') {
    throw new ChainFault('receipt', "The receipt's signature does not verify under this ledger's keys.");
  }
  return { seq, hash, sandbox: claims.sandbox };
}

class ExportReader {
  head: Evidence = { seq: 0, hash: GENESIS_HASH };
  private keys: TrustedKeys | undefined;
  private cited: Cited | undefined;
  private sandbox: unknown;
  private closed = false;

  constructor(private readonly options: VerifyOptions) {}

  async read(line: string): Promise<void> {
    const value = tryParseJson(line);
    const { suite, pinned, receipt, onProgress } = this.options;
    const next = this.head.seq + 1;
    if (!this.keys) {
      this.keys = await trustKeys(value, suite, pinned);
      if (receipt !== undefined) this.cited = await citedBy(receipt, this.keys);
    } else if (this.closed) {
      throw new ChainFault(
        'format',
        `Something follows the checkpoint, which ends the export at entry ${this.head.seq}.`,
        next,
      );
    } else if (!isRecord(value)) {
      throw new ChainFault(
        'format',
        `The line after entry ${this.head.seq} is damaged or cut off: it should hold entry ${next} or the checkpoint.`,
        next,
      );
    } else if ('jws' in value && !('facts' in value)) {
      await this.close(value, this.keys);
    } else {
      this.head = await checkEntry({ line, entry: value }, this.head, this.keys, suite);
      this.sandbox ??= value.sandbox;
      if (value.sandbox !== this.sandbox)
        throw new ChainFault('link', `Entry ${next} belongs to another sandbox.`, next);
      this.compareWithReceipt();
      await onProgress?.(next);
    }
  }

  finish(): Verdict {
    const { keys, head, cited } = this;
    if (!keys) throw new ChainFault('format', 'The export is empty.');
    if (!this.closed) {
      throw new ChainFault(
        'checkpoint',
        `The export is cut off after entry ${head.seq}: entry ${head.seq + 1} or the checkpoint should follow.`,
        head.seq + 1,
      );
    }
    if (cited && cited.seq > head.seq) {
      throw new ChainFault(
        'receipt',
        `The receipt cites entry ${cited.seq}, but the chain ends at entry ${head.seq}: it was cut.`,
        cited.seq,
      );
    }
    return {
      ok: true,
      sandbox: String(this.sandbox),
      entries: head.seq,
      head: head.hash,
      instances: keys.instances.size,
      domain_keys: keys.domainKids,
      ...(cited && { receipt_seq: cited.seq }),
    };
  }

  private compareWithReceipt(): void {
    const { cited, head } = this;
    if (!cited) return;
    if (cited.sandbox !== this.sandbox)
      throw new ChainFault('receipt', 'The receipt belongs to another sandbox than this ledger.');
    if (cited.seq === head.seq && cited.hash !== head.hash) {
      throw new ChainFault(
        'receipt',
        `Entry ${head.seq} is not the entry that the receipt cites: the chain was rewritten.`,
        head.seq,
      );
    }
  }

  private async close(checkpoint: Record<string, unknown>, keys: TrustedKeys): Promise<void> {
    const { seq, hash } = this.head;
    const signed = await keys.signedClaims(checkpoint.jws, JWS_TYPE.checkpoint);
    if (!signed)
      throw new ChainFault('checkpoint', `The checkpoint after entry ${seq} is not signed by this ledger's key.`);
    if (typeof signed.seq === 'number' && signed.seq > seq) {
      throw new ChainFault(
        'checkpoint',
        `Entry ${seq + 1} is missing: the chain stops at entry ${seq}, but the checkpoint was signed at entry ${signed.seq}.`,
        seq + 1,
      );
    }
    const agrees = (claim: Record<string, unknown>): boolean => claim.seq === seq && claim.hash === hash;
    if (!agrees(signed) || !agrees(checkpoint) || signed.sandbox !== this.sandbox) {
      throw new ChainFault('checkpoint', `The checkpoint does not match the last entry, entry ${seq}.`, seq);
    }
    this.closed = true;
  }
}

/** Verifies an export in constant memory, from public data alone, and stops at the first fault. */
export async function verifyExport(
  lines: AsyncIterable<string> | Iterable<string>,
  options: VerifyOptions,
): Promise<Verdict> {
  const reader = new ExportReader(options);
  let line = 0;
  try {
    for await (const text of lines) {
      line += 1;
      const trimmed = text.trim();
      if (trimmed) await reader.read(trimmed);
    }
    return reader.finish();
  } catch (error) {
    if (!(error instanceof ChainFault)) throw error;
    return {
      ok: false,
      entries: reader.head.seq,
      fault: { kind: error.kind, message: error.message, seq: error.seq, line },
    };
  }
}
