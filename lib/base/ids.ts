export type IdSource = (prefix: string) => string;

// Lower case without look-alikes, so an id survives being read aloud or re-cased by a model.
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const LENGTH = 26;

/** 130 random bits: ids double as capabilities. */
export const randomId: IdSource = (prefix) => {
  let id = `${prefix}_`;
  for (const byte of crypto.getRandomValues(new Uint8Array(LENGTH))) id += ALPHABET[byte % ALPHABET.length];
  return id;
};

export const DEFAULT_SANDBOX = 'default';
