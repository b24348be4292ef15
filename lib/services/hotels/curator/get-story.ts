import { z } from 'zod';
import { invalidRequest } from '@/lib/base/refusal';
import { idField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { CURATOR, cardUrl, storyId, storyUrl } from '@/lib/services/hotels/fixtures/venues';
import { ASKING_THE_CURATOR, listedVenue } from './listing';

const output = z.object({
  id: z.string(),
  type: z.literal('venue_story'),
  created: z.string(),
  about: z.object({ venueId: z.string(), venueName: z.string(), town: z.string(), venueEndpoint: z.string() }),
  content: z.object({
    headline: z.string(),
    summary: z.string(),
    paragraphs: z.array(z.string()),
    quotes: z.array(z.object({ text: z.string(), speaker: z.string() })),
    localContext: z.string(),
    insiderTip: z.string(),
  }),
  editorialWeight: z.object({ depth: z.string(), confidence: z.number(), basis: z.string() }),
  storyUrl: z.string().describe('The same story as a page.'),
  notice: z.string(),
});

export const getStory = defineOperation({
  ...ASKING_THE_CURATOR,
  name: 'getStory',
  title: "Read a venue's story",
  description:
    "Read the curator's story of a venue: what it is like, its surroundings and a tip. Give either storyId or venueId.",
  input: z.object({
    storyId: idField("The story's id, from the curator's card.").optional(),
    venueId: idField('The venue.id from recommend or listVenues.').optional(),
  }),
  output,
  example: () => ({ venueId: 'the-roste-burnton' }),
  refusals: ['not_found'],
  command: ['venueId'],
  summarize: ({ content }) =>
    [content.headline, content.summary, ...content.paragraphs, content.insiderTip].join('\n\n'),

  async handle(asked, { links }) {
    const byStory = asked.storyId === undefined ? undefined : listedVenue('storyId', asked.storyId, storyId);
    const venue = asked.venueId === undefined ? byStory : listedVenue('venueId', asked.venueId);
    if (!venue || (byStory && byStory !== venue)) {
      const problem = venue ? 'storyId and venueId name different venues.' : 'storyId and venueId are both missing.';
      throw invalidRequest(problem, 'Give one, such as {"venueId": "the-roste-burnton"}.');
    }
    const { quote, ...content } = venue.story;
    const { certification } = venue;
    return {
      id: storyId(venue),
      type: 'venue_story' as const,
      created: certification?.certifiedAt ?? CURATOR.updated,
      about: { venueId: venue.id, venueName: venue.name, town: venue.town, venueEndpoint: cardUrl(links, venue) },
      content: { ...content, quotes: [quote] },
      editorialWeight: certification
        ? { depth: 'feature', confidence: 0.9, basis: 'visit' }
        : { depth: 'profile', confidence: 0.6, basis: 'interview' },
      storyUrl: storyUrl(links, venue),
      notice: 'Sample data: the venue, its people and their words are fictional.',
    };
  },
});
