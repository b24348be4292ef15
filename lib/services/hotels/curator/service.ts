import type { JsonObject } from '@/lib/base/json';
import { didWebOf, type Links } from '@/lib/base/links';
import { defineService } from '@/lib/kernel/operation';
import { REGION } from '@/lib/services/hotels/fixtures/venue';
import { CURATOR, storyId, storyUrl, VENUES } from '@/lib/services/hotels/fixtures/venues';
import { answer } from './answer';
import { getStory } from './get-story';
import { listVenues } from './list-venues';
import { recommend } from './recommend';
import { verify } from './verify';

function curatorProfile(links: Links): JsonObject {
  const certified = VENUES.filter((venue) => venue.certification);
  const withStories = certified.filter((venue) => venue.story.paragraphs.length > 0).length;
  return {
    schemaVersion: '0.2.0',
    type: 'curator:dmo',
    fictional: true,
    identity: { name: CURATOR.name, did: didWebOf(links.agent(CURATOR.id)) },
    coverage: {
      totalVenues: VENUES.length,
      certified: certified.length,
      withStories,
      narrativeDensity: withStories / certified.length,
      categories: [...new Set(VENUES.map((venue) => venue.venueType))],
      bounds: { type: 'region', regions: [REGION], country: 'GB' },
      lastUpdated: CURATOR.updated,
    },
    stories: VENUES.map((venue) => ({
      id: storyId(venue),
      venueId: venue.id,
      headline: venue.story.headline,
      url: storyUrl(links, venue),
    })),
  };
}

export const curatorService = defineService({
  id: CURATOR.id,
  name: CURATOR.name,
  description: `The tourism authority of ${REGION}, a fictional county. It recommends places to stay, tells their stories and vouches for those it has inspected. Booking is done with each venue.`,
  tags: ['travel', 'hotels', 'curator'],
  queries: [`a dog-friendly hotel in ${REGION}`, 'somewhere step-free with good food'],
  operations: [recommend, answer, getStory, listVenues, verify],
  profile: (links) => ({ curator: curatorProfile(links) }),
  keyPurpose: 'curator',
});
