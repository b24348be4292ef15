import { createHash } from 'node:crypto';

export const SHORT_TOKEN_PREFIX = 'runkey_';

/** Stands for a run's own token as a bearer in that run, where the token is too long to pass on. */
export const shortTokenOf = (token: string): string =>
  SHORT_TOKEN_PREFIX + createHash('sha256').update(`short token\n${token}`).digest('base64url');
