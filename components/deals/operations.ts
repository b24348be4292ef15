/** A deal's id is all the authority that its operations need. */
export const NO_CREDENTIAL = { credential: 'anonymous' } as const;
