import { type FetchPolicy, FetchRefused, guardedFetch } from '@/lib/authority/guarded-fetch';
import { isPlainName } from '@/lib/authority/token-format';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { quoted } from '@/lib/base/refusal';
import { sameSecret, sha256Hex } from '@/lib/crypto/hash';
import type { Core } from '@/lib/ledger/append';
import { OAuthRefusal } from './error';
import { redirectProblem } from './redirects';

const PREFIX = 'cli_';

export interface ClientMetadata {
  /** What it calls itself. Nothing checks that. */
  client_name: string;
  redirect_uris: string[];
}

export interface Client extends ClientMetadata {
  key: string;
  /** The host that serves its metadata document. Null for one that registered itself. */
  publisher: string | null;
}

/** A short, stable name for a client, whichever way it registered. */
export const clientKey = (clientId: string): string => sha256Hex(clientId).slice(0, 32);

function readMetadata(document: unknown): ClientMetadata {
  if (!isRecord(document)) throw new OAuthRefusal('invalid_client_metadata', 'The metadata must be a JSON object.');
  const { redirect_uris: uris } = document;
  const name = document.client_name || 'MCP host';
  if (!isPlainName(name) || name.length > LIMITS.subjectLength) {
    const problem = `client_name must be one line of at most ${LIMITS.subjectLength} characters.`;
    throw new OAuthRefusal('invalid_client_metadata', problem);
  }
  if (!Array.isArray(uris) || uris.length === 0 || uris.length > LIMITS.redirectUris)
    throw new OAuthRefusal('invalid_redirect_uri', `redirect_uris must list 1 to ${LIMITS.redirectUris} addresses.`);
  for (const uri of uris) {
    const problem = typeof uri === 'string' ? redirectProblem(uri) : 'is not a string';
    if (problem) throw new OAuthRefusal('invalid_redirect_uri', `The redirect URI ${quoted(uri)} ${problem}.`);
  }
  return { client_name: name, redirect_uris: uris as string[] };
}

const macOf = ({ vault }: Core, sandboxId: string, payload: string): string =>
  vault.keyedHash('oauth-client', `${sandboxId}\n${payload}`).slice(0, 32);

/** The id carries the registration, so strangers can register without filling the disk. */
export function registerClient(
  core: Core,
  sandboxId: string,
  document: unknown,
): ClientMetadata & { client_id: string } {
  const metadata = readMetadata(document);
  // Two hosts of one make are still two agents.
  const fields = [core.newId('n').slice(-12), metadata.client_name, ...metadata.redirect_uris];
  const payload = Buffer.from(JSON.stringify(fields)).toString('base64url');
  return { ...metadata, client_id: `${PREFIX}${payload}.${macOf(core, sandboxId, payload)}` };
}

/** What a registered id carries, or nothing for the URL of a metadata document. */
export function checkClientId(core: Core, sandboxId: string, clientId: string): ClientMetadata | undefined {
  if (/^https?:\/\//.test(clientId)) return undefined;
  const [payload = '', mac = '', ...more] = clientId.slice(PREFIX.length).split('.');
  if (!clientId.startsWith(PREFIX) || more.length > 0 || !sameSecret(mac, macOf(core, sandboxId, payload)))
    throw new OAuthRefusal('invalid_client', 'client_id was not registered in this sandbox.');
  const [, name = '', ...uris] = JSON.parse(Buffer.from(payload, 'base64url').toString()) as string[];
  return { client_name: name, redirect_uris: uris };
}

async function fetchMetadata(clientId: string, policy: FetchPolicy): Promise<ClientMetadata> {
  const unusable = (why: string): OAuthRefusal =>
    new OAuthRefusal('invalid_client', `The client's metadata could not be had from ${quoted(clientId)}: ${why}.`);
  const url = URL.parse(clientId);
  if (url?.href !== clientId || url.pathname === '/' || url.hash || url.username || url.password)
    throw unusable('it must be a plain URL with a path');
  const document = tryParseJson(
    await guardedFetch(url, policy).catch((error: unknown) => {
      throw error instanceof FetchRefused ? unusable(error.message) : error;
    }),
  );
  if (!isRecord(document) || document.client_id !== clientId) throw unusable('its client_id is not that address');
  return readMetadata(document);
}

export async function findClient(
  core: Core,
  policy: FetchPolicy,
  sandboxId: string,
  clientId: string,
): Promise<Client> {
  const registered = checkClientId(core, sandboxId, clientId);
  const metadata = registered ?? (await fetchMetadata(clientId, policy));
  return { ...metadata, key: clientKey(clientId), publisher: registered ? null : new URL(clientId).host };
}
