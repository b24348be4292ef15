import { plain, words } from '@/lib/base/words/phrases';

/** Words that ask for nothing by themselves. No word of denial, number, time or kind is among them. */
const COURTESIES = new Set(
  words(`
    a about actually all also am an and any anything anywhere are around as asap at available be been best book booking bring bringing but buy by
    can cheers come coming could do does fancy find fine for from get give go going good got grab great has have hello help here hey hi hmm how i
    i'd i'll i'm i've id if im in instead into is it it's its just kindly know let let's like look looking lovely make may me mine much my need
    needs nice now of oh ok okay on one ones our out perhaps please pls purchase put rather really recommend reserve search see shall should show
    so some something somewhere sorry sort sure take takes taking tell thank thanks that the then there this to too try up us want wanna
    we we'd we'll we're what what's when where which who will with would yeah yep yes you your
  `),
);
const DENIALS = /^(no|not|non|never|without|except|avoid|excluding|\w+n't)$/;
const NUMBER = /^(\d+|two|three|four|five|six|seven|eight|nine|ten)$/;
const WORD = /[£€$]?[\p{L}\p{N}]+(?:['’.,:/&-][\p{L}\p{N}]+)*/gu;
/** Each trial reads the whole text again. A word past these is reported unused. */
const MAX_TRIALS = 30;

/** Without its number, "our two kids" is still taken for two, so a number is tried as another. */
const standInFor = (word: string): string => (!NUMBER.test(word) ? '' : /^(7|seven)$/.test(word) ? '8' : '7');

export interface Reader {
  /** What is made of a text. Two readings that are the same as JSON are the same. */
  read(text: string): unknown;
  /** Whether a word, in lower case, asks for nothing that this reader doesn't give anyway. */
  takes(word: string): boolean;
  /** Whether a word that it takes still belongs to the next one, as "sea" does in "sea view". */
  qualifies?(word: string): boolean;
}

/**
 * The phrases of a text that a reader made no use of. A word counts as used only when it is a courtesy, when the
 * reader takes it, or when the text reads differently without it, so a wording that nobody foresaw is reported.
 */
export function unusedPhrases(text: string, { read, takes, qualifies }: Reader): string[] {
  const whole = JSON.stringify(read(text));
  const isIdle = (word: string): boolean => COURTESIES.has(word) || takes(word);
  let trials = 0;
  const found = [...text.matchAll(WORD)].map(({ 0: written, index: start }) => {
    const [word, end] = [plain(written), start + written.length];
    const isUnused =
      !isIdle(word) &&
      !word.split('-').every(isIdle) &&
      (++trials > MAX_TRIALS ||
        JSON.stringify(read(text.slice(0, start) + standInFor(word) + text.slice(end))) === whole);
    return { word, start, end, isUnused };
  });

  const phrases: { start: number; end: number }[] = [];
  for (const [at, token] of found.entries()) {
    // A denial, a number or a qualifier is shown with the word that it is about, as in "not the first" and "two rooms".
    const isDenial = DENIALS.test(token.word);
    const next = isDenial ? found.slice(at + 1, at + 4).find(({ word }) => !COURTESIES.has(word)) : found[at + 1];
    const isJoined = next && !/[,.;:!?]/.test(text.slice(token.end, next.start));
    const leads =
      isJoined &&
      (isDenial
        ? token.isUnused || next.isUnused
        : next.isUnused && (NUMBER.test(token.word) || qualifies?.(token.word)));
    if (!leads && !token.isUnused) continue;
    const [last, end] = [phrases.at(-1), leads ? next.end : token.end];
    if (last && token.start <= last.end + 1) last.end = Math.max(last.end, end);
    else phrases.push({ start: token.start, end });
  }
  return [...new Set(phrases.map(({ start, end }) => text.slice(start, end)))];
}
