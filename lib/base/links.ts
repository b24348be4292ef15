import { DEFAULT_SANDBOX } from './ids';

export interface Links {
  origin: string;
  /** The sandbox's base URL, with no trailing slash. */
  base: string;
  to(path: `/${string}`): string;
  agent(agentId: string, path?: `/${string}`): string;
}

export function basePath(sandboxId: string): string {
  return sandboxId === DEFAULT_SANDBOX ? '' : `/s/${sandboxId}`;
}

export function linksFor(origin: string, sandboxId: string): Links {
  const base = origin + basePath(sandboxId);
  return {
    origin,
    base,
    to: (path) => base + path,
    agent: (agentId, path) => `${base}/agents/${agentId}${path ?? ''}`,
  };
}

/** Splits a URL path into its sandbox and the path below that sandbox's base. */
export function splitSandboxPath(pathname: string): { sandboxId: string; path: string } {
  const match = /^\/s\/([^/]+)(\/.*)?$/.exec(pathname);
  return match?.[1] ? { sandboxId: match[1], path: match[2] ?? '/' } : { sandboxId: DEFAULT_SANDBOX, path: pathname };
}

/** The did:web identifier of a URL. The method forbids IP addresses, so loopback goes by its name. */
export function didWebOf(url: string): string {
  const { hostname, port, pathname } = new URL(url);
  const host = hostname === '127.0.0.1' || hostname === '[::1]' ? 'localhost' : hostname;
  return `did:web:${host}${port && `%3A${port}`}${pathname.replace(/\/$/, '').replaceAll('/', ':')}`;
}

/** The path, below a sandbox's base, of the lean MCP server with these agents' tools, or with every agent's. */
export function leanToolsPath(agents?: readonly string[]): `/${string}` {
  return `/agents/all/mcp?${agents ? `agents=${agents.join()}&` : ''}lean=1`;
}
