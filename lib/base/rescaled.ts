/** Until 0.2.0 minor units came from `Intl`. This says how one sandbox's amounts were brought to those of ISO 4217. */
export interface Rescaled {
  /** The entry that records it. Whatever was signed before that is still in the old units. */
  seq: number;
  /** By currency. */
  factors: Record<string, number>;
}

export const RESCALING_DUE = 'due';

export const rescaledOf = ({ rescaled }: { rescaled: string | null }): Rescaled | undefined =>
  rescaled === null || rescaled === RESCALING_DUE ? undefined : (JSON.parse(rescaled) as Rescaled);

/** What to multiply an amount by that was signed with this entry, or with the row that has its seq. */
export const factorFor = (rescaled: Rescaled | undefined, currency: string, seq = 0): number =>
  (rescaled && seq < rescaled.seq && rescaled.factors[currency]) || 1;

/** Multiplies each member whose name ends in `minor`, at any depth. */
export const scaleAmounts = (json: string, factor: number): string =>
  JSON.stringify(JSON.parse(json), (name, value: unknown) =>
    typeof value === 'number' && /minor$/i.test(name) ? value * factor : value,
  );
