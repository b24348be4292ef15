import { pooledRandomBytes } from './random-bytes';

export type IdSource = (prefix: string) => string;

// Lower case without look-alikes, so an id survives being read aloud or re-cased by a model.
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const LENGTH = 26;

/** Every call makes these. Beginning with the time, they land together in an index instead of all over it. */
const ORDERED = new Set(['cor', 'qte', 'task']);
const TIME_LENGTH = 7;

/** 130 random bits, or 95 after the time: ids double as capabilities. */
export const randomId: IdSource = (prefix) => {
  const digits: number[] = [];
  for (let place = ORDERED.has(prefix) ? TIME_LENGTH : 0, now = Date.now(); place > 0; place -= 1)
    digits.push(Math.floor(now / ALPHABET.length ** place));
  for (const byte of pooledRandomBytes(LENGTH - digits.length)) digits.push(byte);
  return `${prefix}_${String.fromCharCode(...digits.map((digit) => ALPHABET.charCodeAt(digit % ALPHABET.length)))}`;
};

export const DEFAULT_SANDBOX = 'default';

/** For a quote that anyone with its id can buy, and that holds personal details. The ledger gets only `publicPart` of it. */
export const idWithSecret = (newId: IdSource, prefix: string): string => `${newId(prefix)}_${newId('secret')}`;

export const publicPart = (id: string): string => id.split('_secret_', 1)[0] ?? '';
