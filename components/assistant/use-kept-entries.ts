import { type Dispatch, type SetStateAction, useEffect, useState } from 'react';
import { keepInTab, keptInTab } from '@/components/api/tab-storage';
import type { Entry } from './transcript';

const MAX_KEPT = 200;

const keyOf = (sandboxId: string): string => `conversation.${sandboxId}`;

export const forgetConversation = (sandboxId: string): void => keepInTab(keyOf(sandboxId), undefined);

/** The last turn, from its message on, if the page was left in the middle of it. */
export function unfinishedTurn(entries: Entry[]): Entry[] {
  const start = entries.findLastIndex(({ kind }) => kind === 'person');
  return start < 0 || ['agent', 'failure', 'break'].includes(entries.at(-1)?.kind ?? '') ? [] : entries.slice(start);
}

/** For a turn that will not go on. */
export function ended(entry: Entry): Entry {
  if (entry.kind === 'decision' && entry.status === 'pending') return { ...entry, status: 'abandoned' };
  if (entry.kind === 'card' && entry.status === 'open') return { ...entry, status: 'abandoned' };
  if (entry.kind === 'call' && !entry.answer && !entry.failure)
    return { ...entry, failure: 'The page was left before the answer came. Orders shows whatever was bought.' };
  return entry;
}

/** The transcript, which this tab keeps over a reload. */
export function useKeptEntries(sandboxId: string): [Entry[], Dispatch<SetStateAction<Entry[]>>] {
  // The page has read from the server before this is drawn, so this runs only in the browser.
  const [entries, setEntries] = useState(() => (keptInTab(keyOf(sandboxId)) as Entry[] | undefined) ?? []);
  useEffect(() => keepInTab(keyOf(sandboxId), entries.slice(-MAX_KEPT)), [sandboxId, entries]);
  return [entries, setEntries];
}
