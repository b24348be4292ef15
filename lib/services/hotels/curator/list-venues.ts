import { z } from 'zod';
import { booleanField, integerField, minorUnitsField, nameField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { CURRENCY, REGION, type RoomKind, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { cardUrl, lowestRate, storyUrl, takesDogs, VENUES } from '@/lib/services/hotels/fixtures/venues';
import { STAY_LIMITS } from '@/lib/services/hotels/stays/request';
import { ASKING_THE_CURATOR, LEVELS, levelOf } from './listing';
import { isCovered, outsideCoverage } from './places';
import { tokenize } from './vocabulary';

const input = z.object({
  region: nameField(`${REGION}, or one of its towns.`, 100).optional(),
  certified: booleanField('Only those that the curator has, or has not, certified.').optional(),
  dogFriendly: booleanField('Only those that take dogs, or that take none.').optional(),
  stepFree: booleanField('With true, only those that have a step-free room.').optional(),
  sleeps: integerField('Only those with one room for this many.', 1, STAY_LIMITS.guests).optional(),
  maxNightlyMinor: minorUnitsField('Only those whose lowest rate is at most this, in pence.').optional(),
});

const listing = z.object({
  id: z.string(),
  name: z.string(),
  venueType: z.string(),
  town: z.string(),
  essence: z.string(),
  certified: z.boolean(),
  level: z.enum(LEVELS),
  dogFriendly: z.boolean(),
  stepFree: z.boolean(),
  adultsOnly: z.boolean(),
  sleeps: z.int().describe('In its largest room.'),
  fromMinor: z.int(),
  currency: z.string(),
  endpoint: z.string().describe("The URL of the venue's agent.json."),
  storyUrl: z.string(),
});

function passes(
  venue: Venue,
  { region = REGION, certified, dogFriendly, stepFree, sleeps = 1, maxNightlyMinor = Infinity }: z.output<typeof input>,
): boolean {
  const place = tokenize(region).join('');
  const fits = (room: RoomKind): boolean =>
    room.sleeps >= sleeps &&
    room.fromMinor <= maxNightlyMinor &&
    (!stepFree || !!room.stepFree) &&
    (!dogFriendly || !!room.dogs);
  return (
    (place.includes(REGION.toLowerCase()) || tokenize(venue.town).join('').includes(place)) &&
    (certified === undefined || certified === (venue.certification !== undefined)) &&
    (dogFriendly !== false || !takesDogs(venue)) &&
    venue.units.some(fits)
  );
}

export const listVenues = defineOperation({
  ...ASKING_THE_CURATOR,
  name: 'listVenues',
  title: 'List the venues',
  description: `List the venues in ${REGION}, or only those that pass some filters, each with the address of its card.`,
  input,
  output: z.object({
    venues: z.array(listing),
    message: z.string().describe('Why there are none, when that is so.').optional(),
  }),
  example: () => ({ dogFriendly: true }),
  command: ['dogFriendly', 'stepFree'],
  lean: (found) => ({
    ...found,
    venues: found.venues.map(({ endpoint: _endpoint, storyUrl: _story, ...venue }) => venue),
  }),
  summarize: ({ venues, message }) =>
    message ?? venues.map(({ name, id, essence }) => `${name} (${id}): ${essence}`).join('\n'),

  async handle(filters, { links }) {
    if (filters.region !== undefined && !isCovered(filters.region))
      return { venues: [], message: outsideCoverage(filters.region) };
    const venues = VENUES.filter((venue) => passes(venue, filters)).map((venue) => ({
      id: venue.id,
      name: venue.name,
      venueType: venue.venueType,
      town: venue.town,
      essence: venue.essence,
      certified: venue.certification !== undefined,
      level: levelOf(venue),
      dogFriendly: takesDogs(venue),
      stepFree: venue.units.some((room) => room.stepFree),
      adultsOnly: venue.adultsOnly ?? false,
      sleeps: Math.max(...venue.units.map((room) => room.sleeps)),
      fromMinor: lowestRate(venue),
      currency: CURRENCY,
      endpoint: cardUrl(links, venue),
      storyUrl: storyUrl(links, venue),
    }));
    if (venues.length > 0) return { venues };
    return {
      venues,
      message: `None of the ${VENUES.length} venues passes all of these filters: ${Object.keys(filters).join(', ')}.`,
    };
  },
});
