const DISTINCTIVE_LETTERS = 8;
/** After one of these, "grand" describes a place and does not name it. */
const DESCRIBING = ['a', 'something', 'somewhere', 'very'];

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];

/** By the first two words of its name, or by a first word with too many letters to be an ordinary one. */
export function namesVenue(text: string, name: string): boolean {
  const [first, second] = wordsOf(name).filter((word) => word !== 'the');
  const words = wordsOf(text);
  return words.some(
    (word, at) =>
      word === first &&
      (word.length >= DISTINCTIVE_LETTERS ||
        (second ? words[at + 1] === second : !DESCRIBING.includes(words[at - 1] ?? ''))),
  );
}
