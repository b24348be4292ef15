import fc from 'fast-check';

/** Seeded, so that a failure repeats. */
export const holds = (property, numRuns = 300) => fc.assert(property, { seed: 20270104, numRuns });
