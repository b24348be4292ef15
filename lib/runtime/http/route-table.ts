import { TrieRouter } from 'hono/router/trie-router';
import type { AgentProtocol, Route } from '@/lib/protocols/http/route';

/** What the routes say of one path, whatever the method. */
export interface Address {
  path: string;
  matches: { route: Route; params: Record<string, string> }[];
  /** Set when agents call it, which puts its requests in the traffic. */
  protocol: AgentProtocol | undefined;
  /** Only the server's own pages may call it. */
  isPrivate: boolean;
}

export interface RouteTable {
  addressOf(path: string): Address;
  /** True for a path with no route that is still answered by the API, where Next.js would answer with a page. */
  isStray(method: string | undefined, address: Address): boolean;
}

/** Next.js's own: sign-in, the consent page of OAuth, and its files. */
const OF_THE_PAGES = /^\/(api\/auth|oauth\/authorize$|_)/;
/** Where clients look for MCP's older transport, and for OAuth's endpoints. */
const GUESSED = ['sse', 'message', 'messages', 'authorize', 'token', 'register'];

/** A page, although UCP's orders lie below it. */
const ORDERS_PAGE = '/orders';

const firstSegment = (path: string): string => path.split('/', 2)[1] ?? '';

/** The one place that tells what a path is. The launcher, the router, traffic and CORS all ask it. */
export function createRouteTable(routes: Route[]): RouteTable {
  const router = new TrieRouter<Route>();
  for (const route of routes) router.add('ALL', route.path, route);
  const apiSegments = new Set([...GUESSED, ...routes.map(({ path }) => firstSegment(path))]);
  const privateRoots = new Set(
    routes.flatMap(({ path, isPrivate }) => (isPrivate ? path.split('/', 3).join('/') : [])),
  );

  function unrouted(path: string): Address {
    const isPrivate = OF_THE_PAGES.test(path) || privateRoots.has(path.split('/', 3).join('/'));
    // An agent that has the address wrong should still find its call in the traffic.
    const meant = (['a2a', 'mcp'] as const).find((protocol) => path.endsWith(`/${protocol}`)) ?? 'rest';
    return { path, matches: [], protocol: isPrivate ? undefined : meant, isPrivate };
  }

  return {
    addressOf(path) {
      const matches = router
        .match('ALL', path)[0]
        .map(([route, params]) => ({ route, params: params as Record<string, string> }));
      const first = matches[0]?.route;
      return first ? { path, matches, protocol: first.protocol, isPrivate: first.isPrivate ?? false } : unrouted(path);
    },
    isStray: (method, { path, matches }) =>
      matches.length === 0 &&
      !OF_THE_PAGES.test(path) &&
      ((path !== ORDERS_PAGE && apiSegments.has(firstSegment(path))) || (method !== 'GET' && method !== 'HEAD')),
  };
}
