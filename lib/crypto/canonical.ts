import canonicalize from 'canonicalize';

const UNUSUAL = Symbol('unusual');

/** A copy with its keys in order, unless JSON.stringify would treat something in it otherwise than RFC 8785 does. */
function inOrder(value: unknown): unknown {
  if (typeof value !== 'object' || value === null)
    return typeof value === 'function' || (typeof value === 'number' && !Number.isFinite(value)) ? UNUSUAL : value;
  if (Array.isArray(value)) {
    const items = value.map(inOrder);
    return items.includes(UNUSUAL) ? UNUSUAL : items;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return UNUSUAL;
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort()) {
    const member = inOrder((value as Record<string, unknown>)[key]);
    // An object lists keys that are whole numbers first, whatever order they were added in.
    if (member === UNUSUAL || key < ':' || key === '__proto__') return UNUSUAL;
    copy[key] = member;
  }
  return copy;
}

/**
 * The RFC 8785 form. Throws for what has none. Ordinary values take a way that saves about a tenth of a search, and
 * whatever is at all unusual is left to the library.
 */
export function canonicalJson(value: unknown): string {
  const ordered = inOrder(value);
  const quick: string | undefined = ordered === UNUSUAL ? undefined : JSON.stringify(ordered);
  // Half of a surrogate pair shows as an escape, and must be refused.
  const text = quick === undefined || quick.includes('\\ud') ? canonicalize(value) : quick;
  if (text === undefined) throw new Error('The value has no JSON form');
  return text;
}
