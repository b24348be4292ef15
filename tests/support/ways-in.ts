import { inject } from 'vitest';

/** API calls reach the same handlers by either way, so what depends on HTTP itself is tested by both. */
export const WAYS_IN = [
  ['directly', inject('server')],
  ["through Next.js's route handlers", inject('routedServer')],
];
