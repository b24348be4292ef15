import type { Requester } from '@/lib/kernel/invocation';
import type { ApiRequest } from './api-request';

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
