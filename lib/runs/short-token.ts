import { SHORT_TOKEN_PREFIX, shortTokenOf } from '@/lib/crypto/short-token';
import type { Vault } from '@/lib/crypto/vault';
import type { SandboxRow } from '@/lib/db/client';
import { runOf } from './run';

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
