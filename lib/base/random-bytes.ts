const POOL_BYTES = 4096;

let pool = new Uint8Array(0);
let drawn = 0;

/** Secure random bytes, a few at a time. Asking the system for a few costs as much as asking for many. */
export function pooledRandomBytes(count: number): Uint8Array {
  if (drawn + count > pool.length)
    [pool, drawn] = [crypto.getRandomValues(new Uint8Array(Math.max(count, POOL_BYTES))), 0];
  drawn += count;
  return pool.subarray(drawn - count, drawn);
}
