import type { Visit } from '@/lib/kernel/invocation';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export interface Exchange {
  request: Request;
  visit: Visit;
  params: Record<string, string>;
}

export interface Route {
  method: Method;
  /** Below a sandbox's base. `:name` stands for one segment. */
  path: string;
  handle(exchange: Exchange): Response | Promise<Response>;
}
