export type FaultKind = 'format' | 'keys' | 'sequence' | 'link' | 'hash' | 'signature' | 'checkpoint' | 'receipt';

/** The first thing wrong with a chain. */
export class ChainFault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    /** The first entry that cannot be trusted, when the fault has a place in the chain. */
    readonly seq?: number,
  ) {
    super(message);
  }
}
