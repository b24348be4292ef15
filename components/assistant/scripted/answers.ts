const bare = (message: string): string =>
  message
    .toLowerCase()
    .replace(/[’‘]/g, "'")
    .replace(/[\s,.!]+/g, ' ')
    .trim();

const YES = /^((y|yes|yeah|yep|ok|okay|sure|go ahead|do it|(buy|book) it|pay)( please| thanks| thank you)?( |$))+$/;
const ORDINALS = [
  /\b(first|1st|top)\b|^1$/i,
  /\b(second|2nd)\b|^2$/i,
  /\b(third|3rd)\b|^3$/i,
  /\b(fourth|4th)\b|^4$/i,
  /\b(fifth|5th)\b|^5$/i,
];

/** True for a yes with nothing else in it. "OK, not now" and "Yes, but later" are not one. */
export const isPlainYes = (message: string): boolean => YES.test(bare(message));

export const isOrdinal = (word: string): boolean => word === 'last' || ORDINALS.some((ordinal) => ordinal.test(word));

/** Whether a message rules something out, in which case what it names is not its choice. */
export const deniesSomething = (message: string): boolean =>
  /\b(not|no|except|but|\w+n't|other than)\b/.test(bare(message));

/** The one of some choices that a message picks by its place. Undefined when it names several places, or rules one out. */
export function pickedByPlace<Choice>(message: string, choices: Choice[]): Choice | undefined {
  const text = bare(message);
  const [picked, other] = choices.filter(
    (_, at) => ORDINALS[at]?.test(text) || (at === choices.length - 1 && /\blast\b/.test(text)),
  );
  return other || deniesSomething(message) ? undefined : picked;
}
