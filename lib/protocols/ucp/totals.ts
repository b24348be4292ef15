/** For an amount that has no parts. */
export const flatTotals = (amount: number): object[] => ['subtotal', 'total'].map((type) => ({ type, amount }));
