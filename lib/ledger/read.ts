import { epochSeconds, sandboxTime } from '@/lib/base/clock';
import { JWS_TYPE } from '@/lib/crypto/compact-jws';
import { signJws } from '@/lib/crypto/signing-key';
import type { Reader, SandboxRow } from '@/lib/db/client';
import type { Core } from './append';
import { type Checkpoint, type Entry, type LedgerPage, namesOfType } from './entry';
import { keysDocument } from './published-keys';

export interface LedgerQuery {
  after?: number | undefined;
  before?: number | undefined;
  limit: number;
  order: 'asc' | 'desc';
  type?: string | undefined;
  correlation_id?: string | undefined;
}

/** Small, since each export that is under way holds a few of these and each is read in one go. */
const ENTRIES_PER_CHUNK = 100;

interface Row {
  seq: number;
  json: string;
}

function findRows(read: Reader, sandboxId: string, query: LedgerQuery): Promise<Row[]> {
  const { after, before, type, correlation_id: correlationId } = query;
  // Given both, SQLite would walk every entry of the type. A negation keeps it off that index.
  const ofType = type !== undefined && correlationId !== undefined ? { NOT: { type: { not: type } } } : { type };
  return read.entry.findMany({
    select: { seq: true, json: true },
    where: { sandboxId, seq: { gt: after, lt: before }, correlationId, ...ofType },
    orderBy: { seq: query.order },
    take: query.limit,
  });
}

/** One page of entries as they were signed. A type matches its older names too, and `next` is null on the last page. */
export async function readPage(read: Reader, sandboxId: string, query: LedgerQuery): Promise<LedgerPage> {
  // A query for each name, since one for several would have to sort every entry that has any of them.
  const names = query.type === undefined ? [undefined] : namesOfType(query.type);
  const found = await Promise.all(
    names.map((type) => findRows(read, sandboxId, { ...query, type, limit: query.limit + 1 })),
  );
  const rows = found.flat().sort((a, b) => (query.order === 'asc' ? a.seq - b.seq : b.seq - a.seq));
  const page = rows.slice(0, query.limit);
  return {
    entries: page.map((row) => JSON.parse(row.json) as Entry),
    next: rows.length > page.length ? (page.at(-1)?.seq ?? null) : null,
  };
}

/** Signs the head that `sandbox` was read with, under the current signing key. */
export function signCheckpoint(core: Core, sandbox: SandboxRow): Checkpoint {
  const head = { seq: sandbox.headSeq, hash: sandbox.headHash };
  const iat = epochSeconds(sandboxTime(sandbox, core.clock()));
  return { ...head, jws: signJws(core.keys.signing, JWS_TYPE.checkpoint, { sandbox: sandbox.id, ...head, iat }) };
}

/** JSON Lines, a page at a time, up to the head that `sandbox` was read with. */
export async function* exportLedger(core: Core, sandbox: SandboxRow): AsyncGenerator<string> {
  const { read } = core.store;
  // Signed before the keys are read, so that they hold its key however they are rotated meanwhile.
  const checkpoint = signCheckpoint(core, sandbox);
  yield `${JSON.stringify(await keysDocument(read, sandbox.id))}\n`;
  for (let after = 0; after < sandbox.headSeq; ) {
    const rows = await findRows(read, sandbox.id, {
      after,
      before: sandbox.headSeq + 1,
      limit: ENTRIES_PER_CHUNK,
      order: 'asc',
    });
    const last = rows.at(-1);
    // The sandbox was removed meanwhile. Ending without a checkpoint keeps the export from verifying.
    if (!last) return;
    yield `${rows.map((row) => row.json).join('\n')}\n`;
    after = last.seq;
  }
  yield `${JSON.stringify(checkpoint)}\n`;
}
