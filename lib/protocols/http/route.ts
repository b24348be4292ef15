import type { ReadableStream as NodeReadableStream } from 'node:stream/web';
import type { Requester } from '@/lib/kernel/invocation';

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

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export type AgentProtocol = 'a2a' | 'mcp' | 'rest' | 'ucp' | 'duffel' | 'web' | 'oauth';

export interface RouteContext {
  request: ApiRequest;
  requester: Requester;
  params: Record<string, string>;
}

export interface Route {
  method: Method;
  /** Below a sandbox's base. `:name` stands for one segment. */
  path: string;
  /** Set on what agents call. Its requests show in the traffic, and are refused in that protocol's shape. */
  protocol?: AgentProtocol;
  /** Only the server's own pages may call it, so it gets no CORS headers. */
  isPrivate?: boolean;
  handle(context: RouteContext): Response | Promise<Response>;
}

/** The same routes, declared as ones that agents call in this protocol. */
export const speaking = (protocol: AgentProtocol, routes: Route[]): Route[] =>
  routes.map((route) => ({ protocol, ...route }));
