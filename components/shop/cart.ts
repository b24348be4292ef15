import { useSyncExternalStore } from 'react';
import { useSandbox } from '@/components/sandbox/sandbox-provider';
import { tryParseJson } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { unlessThrown } from '@/lib/base/unless-thrown';

export interface Cart {
  /** Where it is stored. */
  key: string;
  items: { id: string; quantity: number }[];
  quantityOf(id: string): number;
  /** Zero takes it out. */
  set(id: string, quantity: number): void;
  empty(): void;
}

/** The carts that the browser would not store, which last until a reload. */
const unstored = new Map<string, string>();

const read = (key: string): string => unstored.get(key) ?? unlessThrown(() => localStorage.getItem(key)) ?? '';

function write(key: string, lines: [string, number][]): void {
  try {
    if (lines.length > 0) localStorage.setItem(key, JSON.stringify(lines));
    else localStorage.removeItem(key);
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(lines));
  }
  // The browser tells only the other tabs.
  window.dispatchEvent(new Event('storage'));
}

function subscribe(changed: () => void): () => void {
  window.addEventListener('storage', changed);
  return () => window.removeEventListener('storage', changed);
}

const isLine = (line: unknown): line is [string, number] =>
  Array.isArray(line) && typeof line[0] === 'string' && Number.isInteger(line[1]) && line[1] > 0;

function linesIn(text: string): [string, number][] {
  const stored = tryParseJson(text);
  return Array.isArray(stored) ? stored.filter(isLine) : [];
}

export function removeFromCart(key: string, ids: string[]): void {
  write(
    key,
    linesIn(read(key)).filter(([id]) => !ids.includes(id)),
  );
}

/** Kept in the browser. In the address, Back would take things out of it, and would bring back a cart that was paid for. */
export function useCart(): Cart {
  const key = `fareground.cart.${useSandbox().sandbox.id}`;
  const stored = useSyncExternalStore(
    subscribe,
    () => read(key),
    () => '',
  );
  const lines = new Map(linesIn(stored));
  return {
    key,
    items: [...lines].map(([id, quantity]) => ({ id, quantity })),
    quantityOf: (id) => lines.get(id) ?? 0,
    set: (id, quantity) =>
      write(key, [...new Map(lines).set(id, Math.min(quantity, LIMITS.lineQuantity))].filter(isLine)),
    empty: () => write(key, []),
  };
}
