import { type Dispatch, type SetStateAction, useEffect, useEffectEvent, useState } from 'react';
import { keepInTab, keptInTab } from '@/components/api/tab-storage';
import type { Entry } from './transcript';

const MOST_KEPT = 200;

const keyOf = (sandboxId: string): string => `conversation.${sandboxId}`;

export const forgetConversation = (sandboxId: string): void => keepInTab(keyOf(sandboxId), undefined);

/** Whatever was under way when the page was left is over. */
function ended(entry: Entry): Entry {
  if (entry.kind === 'decision' && entry.status === 'pending') return { ...entry, status: 'abandoned' };
  if (entry.kind === 'call' && !entry.answer && !entry.failure)
    return { ...entry, failure: 'The page was left before the answer came. Orders shows whatever was bought.' };
  return entry;
}

/** The transcript, which this tab keeps over a reload. `onAbandoned` is given each request that was left waiting. */
export function useKeptEntries(
  sandboxId: string,
  onAbandoned: (consentId: string) => void,
): [Entry[], Dispatch<SetStateAction<Entry[]>>] {
  // The page has read from the server before this is drawn, so this runs only in the browser.
  const [kept] = useState(() => (keptInTab(keyOf(sandboxId)) as Entry[] | undefined) ?? []);
  const [entries, setEntries] = useState<Entry[]>(() => {
    const needsBreak = kept.length > 0 && kept.at(-1)?.kind !== 'break';
    return [...kept.map(ended), ...(needsBreak ? [{ kind: 'break' } as const] : [])];
  });

  const abandon = useEffectEvent(onAbandoned);
  useEffect(() => {
    for (const entry of kept) if (entry.kind === 'decision' && entry.status === 'pending') abandon(entry.consentId);
  }, [kept]);
  useEffect(() => keepInTab(keyOf(sandboxId), entries.slice(-MOST_KEPT)), [sandboxId, entries]);
  return [entries, setEntries];
}
