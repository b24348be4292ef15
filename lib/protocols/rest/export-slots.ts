import { setImmediate as nextTurn } from 'node:timers/promises';
import { SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';

export type StartExport = (client: string, pages: AsyncGenerator<string>) => ReadableStream<Uint8Array>;

function tooMany(most: number, whose: string): Refusal {
  return new Refusal('rate_limited', `The limit is ${most} exports under way at once ${whose}.`, {
    hint: 'Finish or close one, then ask again.',
    overLimit: true,
  });
}

/**
 * Returns what streams an export no faster than it is read, or refuses with `rate_limited` when too many are under way.
 * All exports together read one page in a turn of the event loop, and one that is no longer read is ended.
 */
export function exportSlots(report: (error: unknown) => void): StartExport {
  const underWay = new Set<{ client: string }>();
  let lastTurn: Promise<unknown> = Promise.resolve();

  return (client, pages) => {
    if (underWay.size >= LIMITS.exports) throw tooMany(LIMITS.exports, 'on this server');
    if ([...underWay].filter((slot) => slot.client === client).length >= LIMITS.exportsPerClient)
      throw tooMany(LIMITS.exportsPerClient, 'of one sandbox for one client');
    const slot = { client };
    underWay.add(slot);
    let idle: NodeJS.Timeout | undefined;
    const free = (): void => {
      clearTimeout(idle);
      underWay.delete(slot);
    };

    return new ReadableStream({
      start(controller) {
        idle = setTimeout(() => {
          free();
          controller.error(new Error('The export was no longer being read'));
        }, LIMITS.exportIdleSeconds * SECOND_MS).unref();
      },
      async pull(controller) {
        idle?.refresh();
        lastTurn = lastTurn.then(() => nextTurn());
        await lastTurn;
        const { done, value } = await pages.next().catch((error: unknown) => {
          free();
          report(error);
          throw error;
        });
        if (!underWay.has(slot)) return;
        if (done) {
          free();
          controller.close();
        } else controller.enqueue(Buffer.from(value));
      },
      cancel: free,
    });
  };
}
