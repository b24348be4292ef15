/** In lower case and with no accents, as text is compared in a search. */
export const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
