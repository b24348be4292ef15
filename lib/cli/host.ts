import type { Network } from '@/lib/runtime/lan';

export interface Host {
  /** The package's folder. */
  root: string;
  /** Builds the pages when they are stale. */
  preparePages(): Promise<void>;
  /** What `--lan` serves. The default is this machine's. */
  network?: Network;
}
