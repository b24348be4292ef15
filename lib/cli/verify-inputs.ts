import { createReadStream } from 'node:fs';
import { isRecord, tryParseJson } from '@/lib/base/json';
import { readText } from '@/lib/base/read-file';
import { messageOf, StartupError } from '@/lib/base/startup-error';
import { splitJws } from '@/lib/crypto/compact-jws';
import type { PublicJwk } from '@/lib/crypto/suite';
import { request } from '@/lib/harness/client';
import { chunksOf } from '@/lib/ledger/verify/lines';
import { keysOf } from '@/lib/ledger/verify/trusted-keys';
import { baseUrlOf } from './control-client';

const SMALL_FILE_BYTES = 1024 * 1024;

const readSmallFile = (file: string): string => readText(file, SMALL_FILE_BYTES).trim();

/** Takes a SPIFFE bundle, or a whole keys document. */
export function readPinnedKeys(file: string): PublicJwk[] {
  const document = tryParseJson(readSmallFile(file));
  const keys = keysOf(isRecord(document) && 'bundle' in document ? document.bundle : document);
  if (keys.length === 0)
    throw new StartupError(`${file} holds no domain key. It should be a copy of /.well-known/spiffe-bundle.json.`);
  return keys;
}

/** Takes the bare JWS, or the JSON answer that holds it. */
export function readReceipt(file: string): { jws: string; issuer: string } {
  const text = readSmallFile(file);
  // An A2A task or an MCP result holds it several levels down, and MCP holds it twice.
  const held = new Set([...text.matchAll(/"receipt_?jws\\?"\s*:\s*\\?"([\w.-]+)/gi)].map(([, jws]) => jws));
  if (held.size > 1) throw new StartupError(`${file} holds ${held.size} receipts. Save each in a file of its own.`);
  const [found = tryParseJson(text) ?? text] = held;
  // Mail programs wrap long lines.
  const jws = typeof found === 'string' ? found.replace(/\s/g, '') : '';
  const parts = splitJws(jws);
  if (typeof parts?.claims.iss !== 'string')
    throw new StartupError(`${file} holds no receipt. It should hold a checkout's receipt_jws, or its whole answer.`);
  return { jws, issuer: parts.claims.iss };
}

async function* download(body: ReadableStream<Uint8Array>, source: string): AsyncGenerator<Uint8Array> {
  try {
    yield* chunksOf(body);
  } catch (error) {
    throw new StartupError(
      `${source} broke off its export (${messageOf(error)}). If the server is still running, its log names the cause, such as a damaged database.`,
    );
  }
}

/** The bytes of an export, from a file, from standard input (`-`) or from a server. Throws a `StartupError` that names the source. */
export async function* readExport(source: string): AsyncGenerator<Uint8Array> {
  try {
    if (/^https?:\/\//i.test(source)) {
      const { body } = await request(
        `${baseUrlOf(source).replace(/(\/api\/ledger\/export|\/ledger)$/, '')}/api/ledger/export`,
      );
      if (body) yield* download(body, source);
    } else {
      yield* source === '-' ? process.stdin : createReadStream(source);
    }
  } catch (error) {
    throw error instanceof StartupError ? error : new StartupError(`Cannot read ${source}: ${messageOf(error)}`);
  }
}
