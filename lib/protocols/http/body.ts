import { parseCallerJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { quoted, Refusal } from '@/lib/base/refusal';

export interface Body {
  /** Undefined when the body is empty. */
  value: unknown;
  repairs: string[];
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function tooLarge(): Refusal {
  return new Refusal(
    'body_too_large',
    `The body is larger than the limit of ${LIMITS.bodyBytes / 1024} KiB (${LIMITS.bodyBytes} bytes).`,
    {
      overLimit: true,
    },
  );
}

async function readBytes(request: Request): Promise<Uint8Array> {
  if (Number(request.headers.get('content-length')) > LIMITS.bodyBytes) throw tooLarge();
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new Refusal('request_invalid', 'The body ended before it was complete.', { overLimit: true });
    });
    if (done) break;
    size += value.length;
    // Not cancelled: that would close the socket before the caller could read the refusal.
    if (size > LIMITS.bodyBytes) throw tooLarge();
    chunks.push(value);
  }
  return Buffer.concat(chunks);
}

function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Refusal('request_invalid', 'The body is not valid UTF-8.', { hint: 'Encode the JSON as UTF-8.' });
  }
}

const received = new WeakMap<Request, Uint8Array>();

/** The body as it arrived, once it has been read. A stream can be read only once, and the traffic log wants it too. */
export const receivedBytes = (request: Request): Uint8Array | undefined => received.get(request);

export async function readTextBody(request: Request): Promise<string> {
  return decode(await readBytes(request));
}

export async function readJsonBody(request: Request): Promise<Body> {
  const repairs: string[] = [];
  const bytes = await readBytes(request);
  received.set(request, bytes);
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

export function queryOf(request: Request): Record<string, string> {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  return parseCallerJson(JSON.stringify(query), 'The query') as Record<string, string>;
}
