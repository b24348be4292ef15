import { hash, timingSafeEqual } from 'node:crypto';
import { canonicalJson } from './canonical';

/** The SHA-256 of the text's UTF-8, in lower-case hex. */
export function sha256Hex(text: string): string {
  return hash('sha256', text);
}

/** The hex SHA-256 of the RFC 8785 form, so the order of keys doesn't matter. Throws for what has no such form. */
export function hashJson(value: unknown): string {
  return sha256Hex(canonicalJson(value));
}

/** Compares in a time that reveals nothing of either, their lengths included. */
export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256Hex(given)), Buffer.from(sha256Hex(expected)));
}
