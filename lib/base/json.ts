import { LIMITS } from './limits';
import { unlessThrown } from './unless-thrown';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined when the text is not JSON. */
export const tryParseJson = (text: string): unknown => unlessThrown(() => JSON.parse(text));

/** An object down to `depth` objects inside it, without its lists, its long texts or a value whose key fits `unwanted`. */
export function shortValues(value: unknown, depth: number, unwanted?: RegExp): Record<string, unknown> {
  const entries = Object.entries(isRecord(value) ? value : {}).flatMap(([key, inner]): [string, unknown][] => {
    if (isRecord(inner)) return depth > 0 ? [[key, shortValues(inner, depth - 1, unwanted)]] : [];
    const isLong = Array.isArray(inner) || (typeof inner === 'string' && inner.length > LIMITS.idLength);
    return isLong || unwanted?.test(key) ? [] : [[key, inner]];
  });
  return Object.fromEntries(entries);
}
