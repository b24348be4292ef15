export function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, at) => Number(digit) * (1 + (at % 2)));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

const GAP = String.raw`(?:[\s\p{Pd}\p{Cf}._+/,*]|%20|\\[nt]){0,3}`;
const CVC = String.raw`\d(?:[\s\p{Pd}]?\d){2}(?!\d)`;
/** One of ours, with the expiry and the code that may follow it unlabelled. */
const NUMBER = new RegExp(
  String.raw`(?<!\d)0(?:${GAP}0){7}${GAP}[1-9](?:${GAP}\d){7}(?!\d)(?:\D{1,16}\d\d ?/ ?(?:20)?\d\d[\s,;|/]{1,3}${CVC})?`,
  'gu',
);
const LABELLED = new RegExp(String.raw`(\b(?:cv[cv]2?|csc|security code)(?: is| code)?[\s"'\\:=*)]{1,8})${CVC}`, 'giu');

/** Hides the number and the security code of every card of ours, however they are spaced. */
export const maskCards = (text: string): string => text.replace(NUMBER, '•••').replace(LABELLED, '$1•••');

/** Hides whatever could be anybody's card number. */
export const maskAnyCard = (text: string): string =>
  maskCards(text).replace(/(?<!\d)\d(?:[ .-]?\d){13,18}(?!\d)/g, (found) =>
    passesLuhn(found.replace(/\D/g, '')) ? '•••' : found,
  );
