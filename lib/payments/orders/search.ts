import { setImmediate as yieldTurn } from 'node:timers/promises';
import { folded } from '@/lib/base/folded';
import type { Reader } from '@/lib/db/client';

const BATCH = 200;
/** A page that has read so many ends early, and its `next` goes on from there. */
const MAX_SCANNED = 20_000;
const TEXTS = { id: true, actor: true, buyerName: true, reference: true, details: true, items: true } as const;

export interface OrderSearch {
  where: { sandboxId: string; merchantId: string | undefined; state: string | undefined };
  mentions?: string | undefined;
  after?: string | undefined;
  limit: number;
}

/** The ids of one page of orders, newest first, that hold every word of `mentions`, whatever its case and accents. */
export async function searchOrders(
  read: Reader,
  { where, mentions = '', after, limit }: OrderSearch,
): Promise<{ ids: string[]; next: string | null }> {
  const words = folded(mentions)
    .split(/[\s,]+/)
    .filter(Boolean);
  // Neither database folds accents, but both can narrow by a date, a number or one of our ids.
  const AND = words
    .filter((word) => /^([\d:-]+|ord_\w+)$/.test(word))
    .map((contains) => ({ OR: Object.keys(TEXTS).map((column) => ({ [column]: { contains } })) }));
  const take = words.length > AND.length ? BATCH : limit + 1;
  const ids: string[] = [];
  let cursor = after;
  for (let scanned = 0; scanned < MAX_SCANNED; scanned += take) {
    const rows = await read.order.findMany({
      where: { ...where, AND },
      select: TEXTS,
      orderBy: [{ seq: 'desc' }, { id: 'desc' }],
      ...(cursor !== undefined && { cursor: { id: cursor, sandboxId: where.sandboxId }, skip: 1 }),
      take,
    });
    for (const row of rows) {
      const text = words.length > 0 ? folded(Object.values(row).join(' ')) : '';
      if (words.every((word) => text.includes(word))) ids.push(row.id);
    }
    if (ids.length > limit) return { ids: ids.slice(0, limit), next: ids[limit - 1] ?? null };
    if (rows.length < take) return { ids, next: null };
    cursor = rows.at(-1)?.id;
    await yieldTurn();
  }
  return { ids, next: cursor ?? null };
}
