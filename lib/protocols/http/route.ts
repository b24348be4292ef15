import type { Visit } from '@/lib/kernel/invocation';
import type { ApiRequest } from './api-request';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export interface Exchange {
  request: ApiRequest;
  visit: Visit;
  params: Record<string, string>;
}

export interface Route {
  method: Method;
  /** Below a sandbox's base. `:name` stands for one segment. */
  path: string;
  handle(exchange: Exchange): Response | Promise<Response>;
}
