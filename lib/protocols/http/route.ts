import type { Requester } from '@/lib/kernel/invocation';
import type { ApiRequest } from './api-request';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export interface RouteContext {
  request: ApiRequest;
  requester: Requester;
  params: Record<string, string>;
}

export interface Route {
  method: Method;
  /** Below a sandbox's base. `:name` stands for one segment. */
  path: string;
  handle(context: RouteContext): Response | Promise<Response>;
}
