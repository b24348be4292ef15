import { existsSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { DAY_MS, isoDate, sandboxTime } from '@/lib/base/clock';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { SIMULATION_NOTICE, VERSION } from '@/lib/base/product';
import { openToLan } from '@/lib/runtime/lan';
import { loadSecrets, secretFile } from '@/lib/runtime/secrets';
import { type RunningServer, startServer } from '@/lib/runtime/server';
import { type Flags, processEnvironment, readSettings } from '@/lib/runtime/settings';
import { createSignInLink } from '@/lib/sandbox/people';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import type { Host } from './host';
import { invitation } from './invitation';

async function welcome({ runtime: { kernel, settings }, localOrigin }: RunningServer): Promise<string> {
  const origin = settings.publicOrigin ?? localOrigin;
  const today = sandboxTime(await findSandbox(kernel.store.read, DEFAULT_SANDBOX), kernel.clock());
  const text = `search_flights MAD LHR ${isoDate(new Date(today.getTime() + 60 * DAY_MS))}`;
  const request = {
    jsonrpc: '2.0',
    id: 1,
    method: 'message/send',
    params: { message: { parts: [{ kind: 'text', text }] } },
  };
  return `
Fareground ${VERSION} is serving at ${localOrigin}${origin === localOrigin ? '' : ` for ${origin}`}
${SIMULATION_NOTICE}
Data: ${settings.dataDir}${settings.database.provider === 'postgresql' ? ' and PostgreSQL' : ''}

Sign in (this link works once):
  ${await createSignInLink(kernel, origin)}

Search as an agent would:
  curl -X POST ${origin}/a2a -H 'content-type: application/json' -d '${JSON.stringify(request)}'
`;
}

/**
 * Serves until SIGTERM or SIGINT, finishes the calls in flight, and ends the process. Throws a `StartupError` when it
 * can't start.
 */
export async function serve(host: Host, flags: Flags & { dev?: boolean; lan?: boolean }): Promise<void> {
  const asked = readSettings(flags, processEnvironment());
  const { settings, addresses } = flags.lan ? openToLan(asked, host.network) : { settings: asked, addresses: [] };
  const { database, dataDir } = settings;
  const hasLostStore = database.provider === 'sqlite' && !existsSync(database.file) && existsSync(secretFile(dataDir));
  if (hasLostStore) console.error(`${dataDir} has a secret but no database, so this is a new store.`);
  const secrets = loadSecrets(settings);
  if (!flags.dev) await host.preparePages();
  // Next.js logs every uncaught error, so a log that can't be written would be reported to itself for ever.
  for (const log of [process.stdout, process.stderr]) log.on('error', () => undefined);
  // A V8 that lacks one of these flags only warns, and changes no answer.
  // Where memory is plentiful, V8 would let the heap grow fourfold between collections.
  setFlagsFromString('--heap-growing-percent=75');
  // A call's objects outlive one collection while it waits for the disk. V8 would take them for old, and keep all that they hold.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const server = await startServer({ root: host.root, settings, secrets, pages: flags.dev ? 'live' : 'built' });

  // Ctrl-C under npm arrives twice, from the terminal and from npm, so a second signal must not cut the first short.
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  console.log(await welcome(server));
  if (flags.lan) {
    const origins = addresses.map((address) => `http://${address}:${new URL(server.localOrigin).port || 80}`);
    console.log(invitation(origins, { guests: settings.guests, colour: process.stdout.isTTY }));
  }
  await signalled;
  await server.stop();
  process.exit(0);
}
