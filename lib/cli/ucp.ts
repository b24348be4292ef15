import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { z } from 'zod';
import { SECOND_MS } from '@/lib/base/clock';
import { tryParseJson } from '@/lib/base/json';
import { messageOf, StartupError } from '@/lib/base/startup-error';
import { processEnvironment, readAgentSettings } from '@/lib/runtime/settings';
import { serverBase } from './control-client';
import { sellerOrigin } from './seller-origin';
import { printable } from './terminal-text';
import { UsageError } from './usage-error';

const ANSWER_SECONDS = 10;

const listing = z.object({
  agents: z.array(z.object({ id: z.string(), name: z.string(), merchant_id: z.string().nullish() })),
});

async function findSeller(base: string, id: string): Promise<{ name: string }> {
  const signal = AbortSignal.timeout(ANSWER_SECONDS * SECOND_MS);
  const text = await fetch(`${base}/api/agents`, { signal })
    .then((response) => response.text())
    .catch(() => {
      throw new StartupError(`No server answers at ${base}. Start one with "fareground serve", or give --url.`);
    });
  const sellers = listing.safeParse(tryParseJson(text)).data?.agents.filter(({ merchant_id }) => merchant_id);
  if (!sellers) throw new StartupError(`${base} is not the base URL of a sandbox.`);
  const seller = sellers.find((agent) => agent.id === id);
  if (seller) return seller;
  throw new UsageError(`There is no seller "${id}". The sellers are ${sellers.map((agent) => agent.id).join(', ')}.`);
}

/** Serves one seller at an origin of its own, on loopback, until it is stopped. */
export async function ucp(id: string, options: { url?: string; port: string }): Promise<void> {
  if (!/^\d{1,5}$/.test(options.port) || Number(options.port) > 65_535)
    throw new UsageError(`--port is "${options.port}", but it must be a number from 0 to 65535.`);
  const base = serverBase({ url: options.url ?? readAgentSettings(processEnvironment()).url });
  const { name } = await findSeller(base, id);

  const server = sellerOrigin(`${base}/agents/${id}`).listen(Number(options.port), '127.0.0.1');
  await once(server, 'listening').catch((error: unknown) => {
    throw new StartupError(`Cannot listen on port ${options.port} (${messageOf(error)}). Choose another with --port.`);
  });
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  console.log(
    [
      `${printable(name)}, of ${base}, is serving at ${origin}`,
      '',
      'For @shopify/ucp-cli:',
      `  export UCP_BUSINESS=${origin} UCP_TEST_ALLOW_INSECURE_LOCALHOST=true`,
      `Carts, checkouts and orders need --header "Authorization: Bearer <a token from ${base}/connect>".`,
    ].join('\n'),
  );
  await Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
  server.close().closeAllConnections();
}
