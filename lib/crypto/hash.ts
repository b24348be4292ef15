import { hash, timingSafeEqual } from 'node:crypto';
import { canonicalJson } from './canonical';

export function sha256Hex(text: string): string {
  return hash('sha256', text);
}

export function hashJson(value: unknown): string {
  return sha256Hex(canonicalJson(value));
}

export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256Hex(given)), Buffer.from(sha256Hex(expected)));
}
