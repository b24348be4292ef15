import type { z } from 'zod';
import { commerceTypes } from './commerce';
import { consentTypes } from './consent';
import { dealTypes } from './deals';
import { flightOrderTypes } from './flights';
import { platformTypes } from './platform';
import { sessionTypes } from './sessions';
import { shopTypes } from './shop';
import { stayTypes } from './stays';

export const ENTRY_TYPES = {
  ...platformTypes,
  ...commerceTypes,
  ...sessionTypes,
  ...consentTypes,
  ...dealTypes,
  ...stayTypes,
  ...flightOrderTypes,
  ...shopTypes,
};

export type EntryTypeName = keyof typeof ENTRY_TYPES;
export type FactsOf<Type extends EntryTypeName> = z.input<(typeof ENTRY_TYPES)[Type]['facts']>;
