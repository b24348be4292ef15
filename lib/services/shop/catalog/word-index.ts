import { setImmediate as nextTurn } from 'node:timers/promises';
import { stemmer } from 'stemmer';
import type { Product } from './product';

const PRODUCTS_PER_TURN = 500;
/** With WORD_SCORE, it keeps a score within one byte. */
export const MOST_QUERY_WORDS = 15;
/** Outweighs all the title matches of a query, so that matching more words always ranks higher. */
const WORD_SCORE = 16;
const FILLERS = new Set(['a', 'an', 'the', 'for', 'of', 'in', 'and', 'with']);

/** Scripts that put no spaces between words are matched by the character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;

function wordsOf(text: string): string[] {
  const lower = text.toLowerCase();
  if (/^[ -~\n]*$/.test(lower)) return lower.match(/[a-z0-9]+/g) ?? [];
  return lower.normalize('NFKD').replace(/\p{M}/gu, '').match(WORD) ?? [];
}

/** For each stem, the products that have it: twice the product's place, plus one when it is in the title. */
export type WordIndex = Map<string, number[]>;

/** MiniSearch builds a result for every match, so its searches slow with the catalogue. These lists only add integers. */
export async function indexWords(products: Product[]): Promise<WordIndex> {
  const [index, listOfWord]: [WordIndex, WordIndex] = [new Map(), new Map()];
  const add = (text: string, at: number, inTitle: 0 | 1): void => {
    for (const word of wordsOf(text)) {
      let list = listOfWord.get(word);
      if (!list) {
        const stem = stemmer(word);
        list = index.get(stem) ?? [];
        index.set(stem, list);
        listOfWord.set(word, list);
      }
      if ((list.at(-1) ?? -2) >> 1 !== at) list.push(2 * at + inTitle);
    }
  };
  for (const [at, { id, title, description, brand = '', category = '', variants }] of products.entries()) {
    add(title, at, 1);
    add(`${id} ${brand} ${category} ${description}`, at, 0);
    for (const variant of variants)
      add(`${variant.id} ${variant.title ?? ''} ${Object.values(variant.options).join(' ')}`, at, 0);
    if (at % PRODUCTS_PER_TURN === PRODUCTS_PER_TURN - 1) await nextTurn();
  }
  return index;
}

export interface Matches {
  /** Places in the catalogue, best first. */
  places: Iterable<number>;
  /** True when no product has every word, so that these have only some. */
  isPartial: boolean;
}

function* placesScoring(scores: Uint8Array, best: number, worst: number): Iterable<number> {
  for (let score = best; score >= worst; score -= 1)
    for (let at = scores.indexOf(score); at >= 0; at = scores.indexOf(score, at + 1)) yield at;
}

export const queryWords = (query: string): string[] => {
  const words = wordsOf(query);
  const telling = words.filter((word) => !FILLERS.has(word));
  return [...new Set((telling.length > 0 ? telling : words).map((word) => stemmer(word)))];
};

/** The products with the most of these stems. Of those, the ones with more in their title come first. */
export function matchWords(index: WordIndex, productCount: number, stems: string[]): Matches {
  const scores = new Uint8Array(productCount);
  let best = 0;
  for (const stem of stems) {
    for (const entry of index.get(stem) ?? []) {
      const score = (scores[entry >> 1] ?? 0) + WORD_SCORE + (entry & 1);
      scores[entry >> 1] = score;
      if (score > best) best = score;
    }
  }
  if (best === 0) return { places: [], isPartial: false };
  const worst = best - (best % WORD_SCORE);
  return { places: placesScoring(scores, best, worst), isPartial: worst < stems.length * WORD_SCORE };
}
