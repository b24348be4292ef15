import type { z } from 'zod';
import { commerceTypes } from './commerce';
import { consentTypes } from './consent';
import { dealTypes } from './deals';
import { orderTypes } from './orders';
import { platformTypes } from './platform';
import { sessionTypes } from './sessions';
import { stayTypes } from './stays';

export const ENTRY_TYPES = {
  ...platformTypes,
  ...commerceTypes,
  ...sessionTypes,
  ...consentTypes,
  ...dealTypes,
  ...stayTypes,
  ...orderTypes,
};

export type EntryTypeName = keyof typeof ENTRY_TYPES;
export type FactsOf<Type extends EntryTypeName> = z.input<(typeof ENTRY_TYPES)[Type]['facts']>;
