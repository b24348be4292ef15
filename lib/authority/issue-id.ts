import type { Core } from '@/lib/ledger/append';

const ID_LENGTH = 26;

export interface Repeatable {
  /** With one, asking again for the same terms gives the same credential. */
  idempotency_key?: string | undefined;
}

/** The id to issue a credential under: a new one or, with a key, the one that these terms always have. */
export function issueId({ newId, vault }: Core, prefix: string, sandboxId: string, terms: Repeatable): string {
  if (terms.idempotency_key === undefined) return newId(prefix);
  return `${prefix}_${vault.keyedHash('issue', JSON.stringify([prefix, sandboxId, terms])).slice(0, ID_LENGTH)}`;
}
