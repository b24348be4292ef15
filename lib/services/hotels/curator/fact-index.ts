import MiniSearch from 'minisearch';
import type { Venue } from '@/lib/services/hotels/fixtures/venue';
import { stemOf, type Topic, tokenize, topicOf } from './vocabulary';

/** One thing that the curator knows. */
export interface Fact {
  text: string;
  /** Absent for a fact about the region. */
  venue?: Venue;
  topic?: Topic;
  /** Other words that it should be found by. */
  keywords?: string;
}

export interface Hit {
  fact: Fact;
  score: number;
  /** How many words of the query it answers to. */
  matched: number;
}

/** One fact for each of a venue's strengths, or of its weaknesses. */
export const topicFacts = (venue: Venue, sentences: Venue['strengths']): Fact[] =>
  Object.entries(sentences).map(([topic, text]) => ({ venue, text, topic: topic as Topic }));

function indexOf(facts: Fact[]): MiniSearch {
  const index = new MiniSearch({
    fields: ['text', 'keywords', 'topic'],
    storeFields: ['fact'],
    tokenize,
    processTerm: (word, field) => (field === 'topic' ? `#${word}` : stemOf(word)),
    searchOptions: { boost: { topic: 3, keywords: 1.5 } },
  });
  index.addAll(facts.map((fact, id) => ({ ...fact, id, fact })));
  return index;
}

/** Text search with stemming, indexed at first use. A synonym finds the facts on its topic, and not every sentence that mentions it. */
export function factSearch(facts: () => Fact[]): (query: string) => Hit[] {
  let index: MiniSearch | undefined;
  return (query) => {
    index ??= indexOf(facts());
    const hits = new Map<Fact, Hit>();
    for (const word of new Set(tokenize(query))) {
      const [stem, topic] = [stemOf(word), topicOf(word)];
      if (stem === undefined) continue;
      for (const { fact, score } of index.search(word, { processTerm: () => (topic ? [stem, `#${topic}`] : [stem]) })) {
        const earlier = hits.get(fact) ?? { score: 0, matched: 0 };
        hits.set(fact, { fact, score: earlier.score + score, matched: earlier.matched + 1 });
      }
    }
    return [...hits.values()].sort((a, b) => b.score - a.score);
  };
}
