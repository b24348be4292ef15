import { Refusal } from '@/lib/base/refusal';
import type { Vault } from '@/lib/crypto/vault';

const PREFIX = 'visitor.';

/** Someone in the web store, with the mandate of the card that they typed, if they did. */
export interface Visitor {
  sandboxId: string;
  name: string;
  actor: string;
  mandateId?: string | undefined;
}

/** What the store calls operations with. It is a header so that a late call can land with it, and it never leaves the server. */
export const authorizationOf = (vault: Vault, visitor: Visitor): string =>
  `Bearer ${PREFIX}${vault.seal(PREFIX + JSON.stringify(visitor))}`;

export function visitorIn(vault: Vault, sandboxId: string, bearer: string): Visitor | undefined {
  if (!bearer.startsWith(PREFIX)) return undefined;
  try {
    const text = vault.unseal(bearer.slice(PREFIX.length));
    const visitor = JSON.parse(text.slice(PREFIX.length)) as Visitor;
    if (text.startsWith(PREFIX) && visitor.sandboxId === sandboxId) return visitor;
  } catch {}
  throw new Refusal('authorization_invalid', 'The token is not one that this sandbox issued.');
}
