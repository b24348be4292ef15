import { useSearchParams } from 'next/navigation';
import { useEffect, useState } from 'react';

/** Undefined or empty takes a name out. */
export type AddressChange = Record<string, string | number | null | undefined>;

export interface Address {
  /** The whole query, with no question mark. */
  query: string;
  get(name: string): string | undefined;
  /** Nothing when it holds anything but a number. */
  wholeNumber(name: string): number | undefined;
  /** Nothing when it holds anything but one of these. */
  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined;
  /** Changes some names, as a step that Back undoes. */
  go(change: AddressChange): void;
  /** Changes some names in place. */
  amend(change: AddressChange): void;
}

/** Where the person is on a page, kept in the address so that reload, Back and a second tab find it. */
export function useAddress(): Address {
  const routed = useSearchParams().toString();
  // The router reports a change a little later, and a field that waited for it would lose keystrokes.
  const [{ seen, unreported }, setChanges] = useState({ seen: routed, unreported: [] as string[] });
  if (routed !== seen) {
    const at = unreported.lastIndexOf(routed);
    setChanges({ seen: routed, unreported: at < 0 ? [] : unreported.slice(at + 1) });
  }
  const query = unreported.at(-1) ?? routed;

  // Back can come before the router has reported the change that it undoes.
  useEffect(() => {
    const forget = (): void => setChanges((changes) => ({ ...changes, unreported: [] }));
    window.addEventListener('popstate', forget);
    return () => window.removeEventListener('popstate', forget);
  }, []);

  function write(method: 'pushState' | 'replaceState', change: AddressChange): void {
    const parameters = new URLSearchParams(window.location.search);
    const before = parameters.toString();
    for (const [name, value] of Object.entries(change)) {
      if ((value ?? '') === '') parameters.delete(name);
      else parameters.set(name, String(value));
    }
    const next = parameters.toString();
    if (next === before) return;
    window.history[method](null, '', window.location.pathname + (next && `?${next}`));
    setChanges((changes) => ({ ...changes, unreported: next === changes.seen ? [] : [...changes.unreported, next] }));
  }

  const get = (name: string): string | undefined => new URLSearchParams(query).get(name) ?? undefined;
  return {
    query,
    get,
    wholeNumber: (name) => (/^\d{1,9}$/.test(get(name) ?? '') ? Number(get(name)) : undefined),
    choice: (name, choices) => choices.find((choice) => choice === get(name)),
    go: (change) => write('pushState', change),
    amend: (change) => write('replaceState', change),
  };
}
