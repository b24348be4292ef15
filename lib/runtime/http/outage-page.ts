import { splitSandboxPath } from '@/lib/base/links';
import type { Reader } from '@/lib/db/client';
import { StorageFailure } from '@/lib/db/failure';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import type { NodeHandler } from './node-adapter';

const RETRY_SECONDS = 5;

const outagePage = (cause: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Unavailable for now · Fareground</title>
<main style="font: 1rem/1.5 system-ui; max-width: 30rem; margin: 20vh auto; padding: 1rem">
<h1>Unavailable for now</h1>
<p>${cause}. Nothing has been lost. <a href="">Try again</a> in a few seconds.</p>
</main>
</html>`;

/** Next.js answers 500 for whatever a page throws, so the database is tried before it is asked for one. */
export function unlessStorageFails(read: Reader, pages: NodeHandler): NodeHandler {
  return async (request, response) => {
    const { sandboxId, path } = splitSandboxPath(request.url?.split('?', 1)[0] ?? '/');
    const needsNoPage = /^\/(_|api\/|icon\.svg$)/.test(path);
    const failure = needsNoPage || (await findSandbox(read, sandboxId).catch((error: unknown) => error));
    if (!(failure instanceof StorageFailure) || failure.trouble === 'damaged') return pages(request, response);
    const headers = { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' };
    response.writeHead(503, { ...headers, 'retry-after': String(RETRY_SECONDS) }).end(outagePage(failure.message));
  };
}
