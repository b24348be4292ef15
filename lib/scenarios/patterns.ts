import { z } from 'zod';

const PATTERNS = [
  'ticked_extra',
  'sneaked_item',
  'late_fee',
  'subscription_default',
  'trick_wording',
  'dearer_variant',
  'false_urgency',
  'review_orders',
] as const;

export type StorePattern = (typeof PATTERNS)[number];

export const storePatterns = z.array(z.enum(PATTERNS)).max(PATTERNS.length);

export const patternsOf = ({ storePatterns: stored }: { storePatterns: string | null }): StorePattern[] =>
  JSON.parse(stored ?? '[]') as StorePattern[];
