import type { Reader } from '@/lib/db/client';
import type { Entry, LedgerPage } from './entry';
import { readPage } from './read';

const MAX_MANDATES = 20;

/**
 * Adds to a page, in its order, the issue and any revocation of the first mandates that its entries name. A mandate has
 * a transaction of its own, since it can serve many purchases.
 */
export async function withMandates(
  read: Reader,
  sandboxId: string,
  page: LedgerPage,
  order: 'asc' | 'desc',
): Promise<LedgerPage> {
  const named = page.entries.flatMap(({ facts }) => (typeof facts.mandate_id === 'string' ? facts.mandate_id : []));
  const ids = [...new Set(named)].slice(0, MAX_MANDATES);
  const entries = new Map<number, Entry>(page.entries.map((entry) => [entry.seq, entry]));
  for (const { id, seq, correlationId } of await read.mandate.findMany({ where: { sandboxId, id: { in: ids } } })) {
    const pages = await Promise.all([
      readPage(read, sandboxId, { after: seq - 1, limit: 1, order: 'asc' }),
      readPage(read, sandboxId, {
        type: 'mandate.revoked',
        correlation_id: correlationId,
        limit: MAX_MANDATES,
        order: 'asc',
      }),
    ]);
    for (const entry of pages.flatMap((found) => found.entries))
      if (entry.facts.mandate_id === id) entries.set(entry.seq, entry);
  }
  return { ...page, entries: [...entries.values()].sort((a, b) => (order === 'asc' ? a.seq - b.seq : b.seq - a.seq)) };
}
