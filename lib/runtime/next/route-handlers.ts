import { sharedRuntime } from './shared-runtime';

/** Every method, so that the API and not Next.js answers a wrong one. */
const handle = (request: Request): Promise<Response> => sharedRuntime().api(request);

export {
  handle as DELETE,
  handle as GET,
  handle as HEAD,
  handle as OPTIONS,
  handle as PATCH,
  handle as POST,
  handle as PUT,
};
