/** A limit on size, as in "256 KiB" or "48 MiB". */
export const describeBytes = (bytes: number): string =>
  bytes >= 2 ** 20 ? `${bytes / 2 ** 20} MiB` : `${bytes / 2 ** 10} KiB`;
