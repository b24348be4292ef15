import type { Clock } from '@/lib/base/clock';
import type { IdSource } from '@/lib/base/ids';
import type { Vault } from '@/lib/crypto/vault';
import type { Store } from '@/lib/db/store';
import type { Keyring } from './keyring';

/** What every layer above the ledger is handed: storage, keys, time and randomness. */
export interface Core {
  store: Store;
  keys: Keyring;
  vault: Vault;
  clock: Clock;
  newId: IdSource;
}
