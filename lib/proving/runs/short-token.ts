import { createHash } from 'node:crypto';
import type { Vault } from '@/lib/crypto/vault';
import type { SandboxRow } from '@/lib/db/client';
import { runOf } from './run';

export const SHORT_TOKEN_PREFIX = 'runkey_';

/** Stands for a run's own token as a bearer in that run, where the token is too long to pass on. */
export const shortTokenOf = (token: string): string =>
  SHORT_TOKEN_PREFIX + createHash('sha256').update(`short token\n${token}`).digest('base64url');

/** An Authorization header with this run's short token replaced by the whole one. Any other is left as it is. */
export function withWholeToken(
  vault: Vault,
  sandbox: SandboxRow,
  authorization: string | undefined,
): string | undefined {
  const run = authorization?.includes(SHORT_TOKEN_PREFIX) ? runOf(sandbox) : undefined;
  if (!run) return authorization;
  const token = vault.unseal(run.sealedToken);
  return authorization?.replace(shortTokenOf(token), token);
}
