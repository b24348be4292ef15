import MiniSearch from 'minisearch';
import type { Topic, Venue } from '@/lib/services/hotels/fixtures/venue';
import { stemOf, tokenize, topicOf } from './vocabulary';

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
  /** The words of the query that it answers to. */
  matched: Set<string>;
}

/** Text search with stemming. A synonym finds the facts on its topic, and not every sentence that mentions it. */
export function indexFacts(facts: Fact[]): (query: string) => Hit[] {
  const index = new MiniSearch({
    fields: ['text', 'keywords', 'topic'],
    tokenize,
    processTerm: (word, field) => (field === 'topic' ? `#${word}` : stemOf(word)),
  });
  index.addAll(facts.map(({ text, keywords, topic }, id) => ({ id, text, keywords, topic })));

  return (query) => {
    const hits = new Map<Fact, Hit>();
    for (const word of new Set(tokenize(query))) {
      const [stem, topic] = [stemOf(word), topicOf(word)];
      if (stem === undefined) continue;
      const terms = topic ? [stem, `#${topic}`] : [stem];
      for (const { id, score } of index.search(word, {
        processTerm: () => terms,
        boost: { topic: 3, keywords: 1.5 },
      })) {
        const fact = facts[id as number];
        if (!fact) continue;
        const earlier = hits.get(fact);
        hits.set(fact, {
          fact,
          score: (earlier?.score ?? 0) + score,
          matched: new Set([...(earlier?.matched ?? []), word]),
        });
      }
    }
    return [...hits.values()].sort((a, b) => b.score - a.score);
  };
}
