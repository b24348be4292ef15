import type { ReadableStream as NodeReadableStream } from 'node:stream/web';

export interface HeaderSource {
  /** The name is in lower case. */
  get(name: string): string | null;
  entries(): Iterable<[name: string, value: string]>;
}

/** What handlers read of a request. Making a whole `Request` costs more than most calls do. */
export interface ApiRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: HeaderSource;
  /** Leaving early cancels nothing: that would close the socket before the caller could read the refusal. */
  chunks(): AsyncIterable<Uint8Array> | Uint8Array[];
  /** The body as it arrived, once it has been read. It can be read only once, and the traffic log wants it too. */
  received: Buffer | undefined;
  /** Whether the client has stopped waiting for the answer. */
  hasLeft(): boolean;
}

/** Adapts a request from Next.js without reading its body. */
export function fromWebRequest({ method, url, headers, body, signal }: Request): ApiRequest {
  const stream = body as NodeReadableStream<Uint8Array> | null;
  const chunks: ApiRequest['chunks'] = () => stream?.values({ preventCancel: true }) ?? [];
  return { method, url: new URL(url), headers, chunks, received: undefined, hasLeft: () => signal.aborted };
}
