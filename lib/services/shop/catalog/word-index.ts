import { stemmer } from 'stemmer';
import { eachInTurns } from './in-turns';
import { checkFitsInMemory, HEAP_BYTES } from './memory';
import type { Product } from './product';

/** With WORD_SCORE, it keeps a score within one byte. */
export const MAX_QUERY_WORDS = 15;
/** Outweighs all the title matches of a query, so that matching more words always ranks higher. */
const WORD_SCORE = 16;
const FILLERS = new Set(['a', 'an', 'the', 'for', 'of', 'in', 'and', 'with']);

/** Scripts that put no spaces between words are matched by the character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;

function wordsOf(text: string): string[] {
  const lower = text.toLowerCase();
  // The general pattern is several times slower, and signs such as ° and ’ do not need it.
  if (!/[^ -~\n\u00a0«»®°·×–—‘’“”•€£]/.test(lower)) return lower.match(/[a-z0-9]+/g) ?? [];
  return lower.normalize('NFKD').replace(/\p{M}/gu, '').match(WORD) ?? [];
}

/** A word that ends in a digit is its own stem, and most of a large catalogue's words are such ids. */
const isCode = (word: string): boolean => word.charCodeAt(word.length - 1) <= '9'.charCodeAt(0);

/** For each stem, the products that have it: twice the product's place, plus one when it is in the title. */
export type WordIndex = Map<string, number[]>;

/** MiniSearch builds a result for every match, so its searches slow with the catalogue. These lists only add integers. */
export async function indexWords(products: Product[]): Promise<WordIndex> {
  const [index, listOfWord]: [WordIndex, WordIndex] = [new Map(), new Map()];
  function listOfStem(word: string): number[] {
    const stem = stemmer(word);
    const list = index.get(stem) ?? [];
    index.set(stem, list);
    listOfWord.set(word, list);
    return list;
  }
  const add = (text: string, at: number, inTitle: 0 | 1): void => {
    for (const word of wordsOf(text)) {
      const list = isCode(word) ? index.get(word) : (listOfWord.get(word) ?? listOfStem(word));
      if (!list) index.set(word, [2 * at + inTitle]);
      else if ((list[list.length - 1] ?? -2) >> 1 !== at) list.push(2 * at + inTitle);
    }
  };
  await eachInTurns(products, ({ id, title, description, brand = '', category = '', variants }, at) => {
    add(title, at, 1);
    add(`${id} ${brand} ${category} ${description}`, at, 0);
    for (const variant of variants)
      add(`${variant.id} ${variant.title ?? ''} ${Object.values(variant.options).join(' ')}`, at, 0);
    // While it is being made, each word is in two maps.
    checkFitsInMemory(0, index.size * 3 * HEAP_BYTES.word);
  });
  return index;
}

export interface Matches {
  /** Places in the catalogue, best first. */
  places: Iterable<number>;
  /** True when no product has every word, so that these have only some. */
  isPartial: boolean;
}

export function* placesScoring(scores: Uint8Array, best: number, worst: number): Iterable<number> {
  for (let score = best; score >= worst; score -= 1)
    for (let at = scores.indexOf(score); at >= 0; at = scores.indexOf(score, at + 1)) yield at;
}

export const queryWords = (query: string): string[] => {
  const words = wordsOf(query);
  const telling = words.filter((word) => !FILLERS.has(word));
  return [...new Set((telling.length > 0 ? telling : words).map((word) => stemmer(word)))];
};

/** The products with the most of these stems, if `kept` has 1 for them. Those with more in their title come first. */
export function matchWords(index: WordIndex, kept: Uint8Array, stems: string[]): Matches {
  const scores = new Uint8Array(kept.length);
  let best = 0;
  for (const stem of stems) {
    const entries = index.get(stem) ?? [];
    for (let next = 0; next < entries.length; next += 1) {
      const entry = entries[next] ?? 0;
      const score = (scores[entry >> 1] ?? 0) + WORD_SCORE + (entry & 1);
      scores[entry >> 1] = score;
      if (score > best) best = score;
    }
  }
  if (kept.includes(0)) for (let at = 0; at < kept.length; at += 1) if (kept[at] === 0) scores[at] = 0;
  if (best === 0) return { places: [], isPartial: false };
  const worst = best - (best % WORD_SCORE);
  return { places: placesScoring(scores, best, worst), isPartial: worst < stems.length * WORD_SCORE };
}
