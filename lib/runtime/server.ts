import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import type { Refusal } from '@/lib/base/refusal';
import { messageOf, StartupError } from '@/lib/base/startup-error';
import { startHousekeeping } from './housekeeping';
import { finishResponse, refuseRequest } from './http/finish';
import { createGate } from './http/gate';
import { hangUp } from './http/hang-up';
import { apiFirst, type NodeHandler, pathOf, serveApi } from './http/node-adapter';
import { REQUEST_HEADER } from './http/origins';
import { unlessStorageFails } from './http/outage-page';
import { shareRuntime } from './next/shared-runtime';
import { createRuntime, type Runtime, type RuntimeParts } from './runtime';
import type { Settings } from './settings';

const DRAIN_MS = 15_000;
// Longer than most clients keep an idle connection, so that none is closed under a new request.
const KEEP_ALIVE_MS = 65_000;

export interface RunningServer {
  runtime: Runtime;
  /** Where a program on this machine reaches it. */
  localOrigin: string;
  /** Finishes the calls in flight, then closes the store. */
  stop(): Promise<void>;
}

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  try {
    await once(server.listen({ host, port }), 'listening');
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new StartupError(
      taken
        ? `Port ${port} is already in use on ${host}. Choose another with --port or PORT.`
        : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`,
    );
  }
  const bound = server.address() as AddressInfo;
  const address = bound.address === '0.0.0.0' || bound.address === '::' ? '127.0.0.1' : bound.address;
  return `http://${address.includes(':') ? `[${address}]` : address}:${bound.port}`;
}

async function loadNext(root: string, dev: boolean, httpServer: Server): Promise<NodeHandler> {
  // The gate has checked the forwarded host that AUTH_TRUST_HOST relies on. A NEXTAUTH_URL would be some other app's.
  Object.assign(process.env, {
    NODE_ENV: dev ? 'development' : 'production',
    NEXT_TELEMETRY_DISABLED: '1',
    AUTH_TRUST_HOST: '1',
  });
  delete process.env.NEXTAUTH_URL;
  const next = createRequire(import.meta.url)('next') as typeof import('next').default;
  const { port } = httpServer.address() as AddressInfo;
  // Next.js takes every request with an Upgrade header from the server that it is given. Only hot reloading needs that.
  const app = next({ dir: root, dev, httpServer: dev ? httpServer : createServer(), quiet: !dev, port });
  await app.prepare();
  return app.getRequestHandler();
}

async function sendRefusal(
  { kernel, settings, routeTable }: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
  refusal: Refusal,
): Promise<void> {
  const address = routeTable.addressOf(pathOf(request));
  const { origin } = request.headers;
  const asked = { method: 'GET', headers: new Headers(origin ? { origin } : {}) };
  const answer = finishResponse(settings, asked, address, refuseRequest(kernel, address, refusal));
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
}

async function drain(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  const sweeping = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await closed;
  clearInterval(sweeping);
  clearTimeout(deadline);
}

/**
 * Resolves once calls are being answered. Throws a `StartupError`, and frees the port, when it can't listen or open
 * the store.
 */
export async function startServer(parts: RuntimeParts & { pages: 'built' | 'live' | 'none' }): Promise<RunningServer> {
  // The port comes first, so that a taken one is found before anything is written.
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  const listening = listen(server, parts.settings);
  const starting = listening.then(async (localOrigin) => {
    const settings = {
      ...parts.settings,
      allowedHosts: [...parts.settings.allowedHosts, new URL(localOrigin).hostname],
    };
    const runtime = await createRuntime({ ...parts, settings });
    shareRuntime(runtime);
    const api = serveApi(runtime.directApi);
    const next =
      parts.pages === 'none'
        ? api
        : unlessStorageFails(runtime.kernel.store.read, await loadNext(parts.root, parts.pages === 'live', server));
    const gate = createGate(settings, runtime.kernel.clock, runtime.ownerOf);
    return { runtime, gate, serve: apiFirst(runtime.routeTable, api, next, settings.directRoutes) };
  });

  server.on('request', async (request, response) => {
    try {
      const { runtime, gate, serve } = await starting;
      const refusal = await gate(request);
      const id = runtime.kernel.newId('req');
      request.headers[REQUEST_HEADER] = id;
      runtime.connections.set(id, () => hangUp(request));
      response.once('close', () => runtime.connections.delete(id));
      await (refusal ? sendRefusal(runtime, request, response, refusal) : serve(request, response));
    } catch {
      response.destroy();
    }
  });

  const { runtime } = await starting.catch((error: unknown) => {
    server.close();
    throw error;
  });
  const stopHousekeeping = startHousekeeping(runtime.kernel, runtime.commerce);
  return {
    runtime,
    localOrigin: await listening,
    async stop() {
      runtime.endWaits();
      await drain(server);
      await stopHousekeeping();
      await runtime.close();
    },
  };
}
