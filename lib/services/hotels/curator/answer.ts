import { z } from 'zod';
import { proseField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { REGION, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { CURATOR, cardUrl, VENUES } from '@/lib/services/hotels/fixtures/venues';
import { type Fact, factSearch } from './fact-index';
import { knowledge } from './knowledge';
import { ASKING_THE_CURATOR } from './listing';
import { namesVenue } from './names';
import { outsideCoverage, uncoveredPlace } from './places';
import { stemOf, tokenize } from './vocabulary';

const MAX_FACTS = 4;
/** A fact must answer to more than this share of the question's words. Below it, a match is a coincidence. */
const COVERAGE = 0.5;

const output = z.object({
  answer: z.string(),
  known: z.boolean().describe('False when the curator does not know.'),
  sources: z.array(z.object({ id: z.string(), name: z.string(), url: z.string() })).describe('Whose facts these are.'),
});

const search = factSearch(knowledge);

const nameWords = (venue: Venue): string[] => tokenize(venue.name).filter((word) => word !== 'the');

function factsFor(question: string): Fact[] {
  const asked = tokenize(question);
  const named = VENUES.filter((venue) => namesVenue(question, venue.name));
  const words = [...new Set(asked)].filter(
    (word) => stemOf(word) && !named.some((venue) => nameWords(venue).includes(word)),
  );
  if (words.length === 0) {
    const subjects = named.length > 0 ? named : asked.includes(REGION.toLowerCase()) ? [undefined] : [];
    return subjects.flatMap((venue) => knowledge().find((fact) => fact.venue === venue) ?? []);
  }

  const hits = search(words.join(' ')).filter(
    ({ fact }) => named.length === 0 || (fact.venue && named.includes(fact.venue)),
  );
  const best = Math.max(0, ...hits.map(({ matched }) => matched));
  if (best / words.length <= COVERAGE) return [];
  const answering = hits.filter(({ matched }) => matched === best).map(({ fact }) => fact);
  // A fact that uses the asker's own word beats one that is only on the same topic.
  const literal = answering.filter(({ text }) =>
    words.every((word) => tokenize(text).map(stemOf).includes(stemOf(word))),
  );
  return (literal.length > 0 ? literal : answering).slice(0, MAX_FACTS);
}

export const answer = defineOperation({
  ...ASKING_THE_CURATOR,
  name: 'answer',
  title: 'Ask about the region',
  description: `Ask a factual question about ${REGION} or one of its venues. The answer is made only of facts that the curator holds, and says so when it has none.`,
  input: z.object({ question: proseField('The question, in plain words.', 1000) }),
  output,
  example: () => ({ question: 'Does The Roste take dogs?' }),
  inputsFrom: { question: 'person' },
  command: ['question'],
  summarize: (answered) => answered.answer,

  async handle({ question }, { links }) {
    const elsewhere = uncoveredPlace(question);
    const facts = elsewhere === undefined ? factsFor(question) : [];
    if (facts.length === 0) {
      const scope =
        elsewhere === undefined
          ? `I can answer questions about ${REGION}'s venues: dogs, access, food, prices, cancelling and getting there.`
          : outsideCoverage(elsewhere);
      return { answer: `I don't know. ${scope}`, known: false, sources: [] };
    }
    const subjects = [...new Set(facts.map(({ venue }) => venue))];
    const about = (venue: Venue | undefined): string =>
      facts.flatMap((fact) => (fact.venue === venue ? fact.text : [])).join(' ');
    return {
      answer: subjects.map((venue) => (venue ? `${venue.name}: ${about(venue)}` : about(venue))).join('\n'),
      known: true,
      sources: subjects.map((venue) =>
        venue
          ? { id: venue.id, name: venue.name, url: cardUrl(links, venue) }
          : { id: CURATOR.id, name: CURATOR.name, url: links.agent(CURATOR.id, '/.well-known/agent.json') },
      ),
    };
  },
});
