import { tryParseJson } from '@/lib/base/json';
import { unlessThrown } from '@/lib/base/unless-thrown';

// What one tab keeps over a reload. A browser may withhold the storage or find it full, and then nothing is kept.

const PREFIX = 'fareground.';

const withStorage = <Result>(use: (storage: Storage) => Result): Result | undefined =>
  unlessThrown(() => use(sessionStorage));

/** Undefined removes it. */
export function keepInTab(key: string, value: unknown): void {
  withStorage((storage) => {
    storage.removeItem(PREFIX + key);
    if (value !== undefined) storage.setItem(PREFIX + key, JSON.stringify(value));
  });
}

export function keptInTab(key: string): unknown {
  return tryParseJson(withStorage((storage) => storage.getItem(PREFIX + key)) ?? '');
}

export function emptyTab(): void {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
}
