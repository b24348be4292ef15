import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { describeBytes } from '@/lib/base/bytes';
import { parseCallerJson } from '@/lib/base/caller-json';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import type { ApiRequest } from './route';

export interface Body {
  /** Undefined when the body is empty. */
  value: unknown;
  repairs: string[];
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function tooLarge(most: number): Refusal {
  return new Refusal('body_too_large', `The body is larger than the limit of ${describeBytes(most)} (${most} bytes).`, {
    overLimit: true,
  });
}

/** Reads the body, once, and refuses one of more than `most` bytes. */
export async function readBytes(request: ApiRequest, most: number = LIMITS.bodyBytes): Promise<Buffer> {
  if (Number(request.headers.get('content-length')) > most) throw tooLarge(most);
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of request.chunks()) {
      size += chunk.length;
      if (size > most) break;
      chunks.push(chunk);
    }
  } catch {
    throw new Refusal('request_invalid', 'The body ended before it was complete.', { overLimit: true });
  }
  if (size > most) throw tooLarge(most);
  request.received = Buffer.concat(chunks);
  return request.received;
}

export const isGzip = (file: Buffer): boolean => file[0] === 0x1f && file[1] === 0x8b;

/** Refuses a file that comes to more than `most` bytes. */
export function unzipped(file: Buffer, most: number): Promise<Buffer> {
  return promisify(gunzip)(file, { maxOutputLength: most }).catch((error: unknown) => {
    throw error instanceof RangeError ? tooLarge(most) : invalidRequest('The gzip file is damaged or cut short.');
  });
}

function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw invalidRequest('The body is not valid UTF-8.', 'Encode the JSON as UTF-8.');
  }
}

/** Reads the body, once. Refuses with `body_too_large`, or with `request_invalid` when it is cut short or not UTF-8. */
export async function readTextBody(request: ApiRequest): Promise<string> {
  return decode(await readBytes(request));
}

/**
 * As `readTextBody`, and refuses what is not JSON or is nested too deeply. A byte-order mark or a wrong type is listed
 * as a repair.
 */
export async function readJsonBody(request: ApiRequest): Promise<Body> {
  return jsonBodyOf(request, await readBytes(request));
}

/** The same, for a body that has been read. */
export function jsonBodyOf(request: ApiRequest, bytes: Buffer): Body {
  const repairs: string[] = [];
  let text = decode(bytes);
  if (text.startsWith('\uFEFF')) {
    text = text.slice(1);
    repairs.push('The body began with a byte-order mark, which was removed.');
  }
  if (text.trim() === '') return { value: undefined, repairs };

  const value = parseCallerJson(text, 'The body');
  const type = request.headers.get('content-type');
  if (!/^application\/([\w.-]+\+)?json\s*(;|$)/i.test(type ?? '')) {
    repairs.push(`The content type was ${type ? quoted(type) : 'missing'}, and the body was read as application/json.`);
  }
  return { value, repairs };
}

/** The query's parameters, held to the same checks as a JSON body. Of a repeated name, the last counts. */
export function queryOf(request: ApiRequest): Record<string, string> {
  const query = Object.fromEntries(request.url.searchParams);
  return parseCallerJson(JSON.stringify(query), 'The query') as Record<string, string>;
}
