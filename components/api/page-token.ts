import { isRecord } from '@/lib/base/json';
import type { IssuedToken } from '@/lib/runtime/page-types';
import type { Control } from './http';
import { emptyTab, keepInTab, keptInTab } from './tab-storage';

/** Whom the control API issues to when no subject is named, and so who these pages act as. */
export const DEFAULT_SUBJECT = 'agent';

const keyOf = (sandboxId: string, subject: string): string => `token.${sandboxId}.${subject}`;

// Also in memory: a browser may withhold sessionStorage, and calls made together should share one token.
const tokens = new Map<string, Promise<IssuedToken>>();

export function storedPageToken(sandboxId: string, subject = DEFAULT_SUBJECT): IssuedToken | undefined {
  const stored = keptInTab(keyOf(sandboxId, subject));
  return isRecord(stored) && typeof stored.id === 'string' && typeof stored.token === 'string'
    ? { id: stored.id, token: stored.token }
    : undefined;
}

export function mintPageToken(sandboxId: string, control: Control, subject = DEFAULT_SUBJECT): Promise<IssuedToken> {
  const key = keyOf(sandboxId, subject);
  const minting = control('POST /tokens', { subject });
  tokens.set(key, minting);
  minting.then(
    (issued) => keepInTab(key, issued),
    () => tokens.delete(key),
  );
  return minting;
}

/** The agent token that this tab calls operations with, minted when it is first needed. */
export async function pageToken(sandboxId: string, control: Control, subject = DEFAULT_SUBJECT): Promise<IssuedToken> {
  return (
    tokens.get(keyOf(sandboxId, subject)) ??
    storedPageToken(sandboxId, subject) ??
    mintPageToken(sandboxId, control, subject)
  );
}

/** Forgets this tab's tokens, and all that was got with them. */
export function forgetPageTokens(): void {
  tokens.clear();
  emptyTab();
}
