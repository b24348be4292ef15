export type IdSource = (prefix: string) => string;

// Lower case without look-alikes, so an id survives being read aloud or re-cased by a model.
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const LENGTH = 26;

// Asking the system for a few bytes costs as much as asking for many.
const pool = new Uint8Array(LENGTH * 150);
let drawn = pool.length;

/** Every call makes these. Beginning with the time, they land together in an index instead of all over it. */
const ORDERED = new Set(['cor', 'qte', 'task']);
const TIME_LENGTH = 7;

/** 130 random bits, or 95 after the time: ids double as capabilities. */
export const randomId: IdSource = (prefix) => {
  if (drawn > pool.length - LENGTH) {
    crypto.getRandomValues(pool);
    drawn = 0;
  }
  const digits: number[] = [];
  for (let place = ORDERED.has(prefix) ? TIME_LENGTH : 0, now = Date.now(); place > 0; place -= 1)
    digits.push(Math.floor(now / ALPHABET.length ** place));
  while (digits.length < LENGTH) digits.push(pool[drawn++] ?? 0);
  return `${prefix}_${String.fromCharCode(...digits.map((digit) => ALPHABET.charCodeAt(digit % ALPHABET.length)))}`;
};

export const DEFAULT_SANDBOX = 'default';
