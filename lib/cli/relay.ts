import { isLoopbackName } from '@/lib/runtime/http/origins';
import { processEnvironment, readRelayCredentials } from '@/lib/runtime/settings';
import { callControl, type RemoteOptions, serverBase } from './control-client';
import { keepLinked, platformUrl } from './relay/link';
import { findTools, toolCaller } from './relay/tools';
import { printable } from './terminal-text';
import { UsageError } from './usage-error';

const TOKEN_TERMS = { subject: 'relay', expires_in: 365 * 86_400 };

export async function relay(
  address: string,
  options: RemoteOptions & { agent: string; entity?: string; env?: string },
): Promise<void> {
  const url = platformUrl(address, { entity: options.entity, env: options.env });
  const { secret, token } = readRelayCredentials(processEnvironment());
  if (secret === undefined)
    throw new UsageError("Set FAREGROUND_RELAY_SECRET to the platform's secret for this relay.");
  const log = (line: string): void => console.log(printable(line));
  if (url.protocol === 'ws:' && !isLoopbackName(url.hostname))
    log('Warning: ws:// is not encrypted, so the secret and every call can be read on the way. Prefer wss://.');

  const base = serverBase(options);
  const tools = await findTools(base, options.agent);
  // The platform's calls carry an agent token and never the operator key, so consent still holds.
  const own = token ? undefined : await callControl(options, 'POST /tokens', TOKEN_TERMS);

  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopping.abort());
  log(`Relaying ${options.agent} at ${base} to ${url.origin}${url.pathname}.`);
  try {
    const call = toolCaller(base, tools, token ?? own?.token ?? '');
    await keepLinked({ url, secret, tools, call, log, signal: stopping.signal });
  } finally {
    if (own)
      await callControl(options, 'DELETE /tokens/:id', { id: own.id }).catch(() => log(`Could not revoke ${own.id}.`));
  }
}
