/** A number with its noun, as in "1 adult" or "2 children". */
export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;
