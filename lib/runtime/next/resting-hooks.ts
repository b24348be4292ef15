import { AsyncLocalStorage } from 'node:async_hooks';
import { finished } from 'node:stream/promises';
import type { NodeHandler } from '@/lib/runtime/http/node-adapter';

/** Leaves time for a render to wind down after its reader has gone. */
const QUIET_MS = 2000;

/**
 * Before Node 24, a storage that has once been used makes every promise in the process slower, until it is disabled.
 * Next.js and React keep theirs private, so they are noted as they run, and disabled while no page is being served.
 * The next page enables them again.
 */
export function restingHooks(servePage: NodeHandler): NodeHandler {
  const used = new Set<AsyncLocalStorage<unknown>>();
  AsyncLocalStorage.prototype.run = new Proxy(AsyncLocalStorage.prototype.run, {
    apply(run, storage, parameters) {
      used.add(storage);
      return Reflect.apply(run, storage, parameters);
    },
  });
  let serving = 0;
  let resting: NodeJS.Timeout | undefined;
  const rest = (): void => {
    for (const storage of used) storage.disable();
    used.clear();
  };

  return async (request, response) => {
    serving += 1;
    clearTimeout(resting);
    try {
      await servePage(request, response);
      await finished(response);
    } finally {
      serving -= 1;
      if (serving === 0) resting = setTimeout(rest, QUIET_MS).unref();
    }
  };
}
