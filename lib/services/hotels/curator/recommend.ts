import { z } from 'zod';
import { isoDate } from '@/lib/base/clock';
import type { Links } from '@/lib/base/links';
import { formatMoney } from '@/lib/base/money';
import { booleanField, minorUnitsField, nameField, proseField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { CURRENCY, REGION, type RoomKind, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { CURATOR, cardUrl, storyUrl, VENUES } from '@/lib/services/hotels/fixtures/venues';
import { checkDates, datesField, type Party, partyField } from '@/lib/services/hotels/stays/request';
import { factSearch, topicFacts } from './fact-index';
import { ASKING_THE_CURATOR, levelOf } from './listing';
import { namedRoom, namesVenue, roomsNamedIn } from './names';
import { type Needs, readNeeds } from './needs/read-needs';
import { preferredIn, unusedIn } from './needs/unused';
import { isCovered, outsideCoverage, uncoveredPlace } from './places';
import { describeNeeds, suitableRooms } from './suitability';
import { topicsIn } from './vocabulary';

const MAX_RECOMMENDED = 5;
const STANDING = { recommended: 1.1, verified: 1.05, listed: 1 };
const WEAK_FIT_PENALTY = 0.75;

const input = z.object({
  intent: proseField('What your person wants, in their own words.', 1000),
  region: nameField(`Where. This curator covers ${REGION}.`, 100).optional(),
  party: partyField.optional(),
  exactParty: booleanField('Take party as it is, whatever the intent says.').optional(),
  constraints: z
    .object({
      dates: datesField.optional(),
      maxNightlyMinor: minorUnitsField('The most for one night, in pence.').optional(),
    })
    .describe('Limits that a venue must meet.')
    .optional(),
});

const recommendation = z.object({
  venue: z.object({
    id: z.string(),
    name: z.string(),
    town: z.string(),
    endpoint: z.string().describe("The URL of the venue's agent.json."),
  }),
  reason: z.string(),
  caveats: z.array(z.string()).describe('Where it fits less well. Tell your person before booking.'),
  unitIds: z.array(z.string()).describe('The kinds of room that meet every need.'),
  fromMinor: z.int().describe('The lowest nightly rate among them, in pence.'),
  certified: z.boolean(),
  storyUrl: z.string(),
});

const output = z.object({
  recommendations: z.array(recommendation).describe('Best first.'),
  needs: z.array(z.string()).describe('The hard needs that were understood. Every recommendation meets them all.'),
  party: z.object({ adults: z.int(), children: z.int(), dogs: z.int() }).describe('Who was understood to be staying.'),
  preferred: z.array(z.string()).describe('Words that ranked the venues, and that none is promised to meet.'),
  namedRooms: z.array(namedRoom).describe('Rooms that the intent asks for by name.'),
  unused: z.array(z.string()).describe('Words of the intent that no venue was checked against. Tell your person.'),
  message: z.string().describe('Why there are none, when that is so.').optional(),
});

export type Recommendations = z.output<typeof output>;

const searchStrengths = factSearch(() =>
  VENUES.flatMap((venue) => [
    { venue, text: venue.essence, keywords: [venue.name, venue.town, venue.venueType, ...venue.character].join(' ') },
    ...topicFacts(venue, venue.strengths),
  ]),
);

/** Up to two adults in the words may be only a default, so the field overrules them. */
function mergeParties(read: Party, given: Party): Party {
  const children = Math.max(given.children, read.children);
  const others = read.adults > 2 ? read.adults + read.children - children : 0;
  return { adults: Math.max(given.adults, others), children, dogs: Math.max(given.dogs, read.dogs) };
}

/** A need counts whether it came as a field or only in the words. Where both speak, the stricter holds. */
function mergeNeeds(read: Needs, { party = read.party, exactParty, constraints }: z.output<typeof input>): Needs {
  const budgets = [read.maxNightlyMinor, constraints?.maxNightlyMinor].filter((budget) => budget !== undefined);
  return {
    ...read,
    party: exactParty ? party : mergeParties(read.party, party),
    maxNightlyMinor: budgets.length > 0 ? Math.min(...budgets) : undefined,
    dates: constraints?.dates ?? read.dates,
  };
}

function recommendVenue(
  venue: Venue,
  rooms: RoomKind[],
  needs: Needs,
  query: string,
  links: Links,
): { score: number; entry: z.output<typeof recommendation> } {
  const hits = searchStrengths(query).filter(({ fact }) => fact.venue === venue);
  const topics = topicsIn(query);
  const weaknesses = topics.flatMap((topic) => venue.weaknesses[topic] ?? []);
  const fromMinor = Math.min(...rooms.map((room) => room.fromMinor));
  const strong = hits.filter(({ fact }) => fact.topic && topics.includes(fact.topic));
  const cited = (strong.length > 0 ? strong : hits).slice(0, 2).map(({ fact }) => fact.text);
  const relevance = hits.reduce((sum, { score }) => sum + score, 1) * (1 + strong.length);

  return {
    score: relevance * STANDING[levelOf(venue)] * WEAK_FIT_PENALTY ** weaknesses.length,
    entry: {
      venue: { id: venue.id, name: venue.name, town: venue.town, endpoint: cardUrl(links, venue) },
      reason: [...(cited.length > 0 ? cited : [venue.essence]), ...(needs.dogFree ? ['It takes no pets.'] : [])].join(
        ' ',
      ),
      caveats: [
        ...weaknesses,
        rooms.length < venue.units.length &&
          `Only some rooms meet your needs: ${rooms.map(({ name }) => name).join(', ')}.`,
        (needs.maxNightlyMinor ?? needs.maxTotalMinor) &&
          !needs.dates &&
          `${formatMoney(fromMinor, CURRENCY)} is a low-season weeknight. Weekends and summer cost more.`,
        !venue.certification && `${CURATOR.name} has not certified it, so these are the venue's own claims.`,
      ].filter((caveat) => typeof caveat === 'string'),
      unitIds: rooms.map(({ id }) => id),
      fromMinor,
      certified: venue.certification !== undefined,
      storyUrl: storyUrl(links, venue),
    },
  };
}

export const recommend = defineOperation({
  ...ASKING_THE_CURATOR,
  name: 'recommend',
  title: 'Recommend places to stay',
  description:
    `Recommend places to stay in ${REGION} for what your person wants. Dogs, step-free access, party size, budget and dates rule ` +
    "venues out, whether given as fields or only in the intent. Follow a venue's endpoint to its card, then check availability there.",
  input,
  output,
  example: () => ({ intent: `a dog-friendly hotel in ${REGION}` }),
  inputsFrom: { intent: 'person' },
  command: ['intent'],
  summarize: ({ recommendations, message }) =>
    message ??
    recommendations
      .map(({ venue, reason, caveats }) => `${venue.name} (${venue.endpoint}): ${[reason, ...caveats].join(' ')}`)
      .join('\n'),

  async handle(asked, call) {
    const read = readNeeds(asked.intent, isoDate(call.now()));
    const needs = mergeNeeds(read.needs, asked);
    if (needs.dates) checkDates(needs.dates, call.now());
    const namedRooms = roomsNamedIn(asked.intent);
    const understood = {
      needs: describeNeeds(needs),
      party: needs.party,
      preferred: preferredIn(read.wishes),
      namedRooms,
      unused: unusedIn(read.undated, namedRooms),
    };

    const elsewhere =
      asked.region !== undefined && !isCovered(asked.region) ? asked.region : uncoveredPlace(asked.intent);
    if (elsewhere !== undefined) return { recommendations: [], ...understood, message: outsideCoverage(elsewhere) };

    const { party, stepFree } = needs;
    const query = [
      read.wishes,
      asked.region,
      party.dogs > 0 && 'dogs',
      party.children > 0 && 'family',
      stepFree && 'access',
    ]
      .filter(Boolean)
      .join(' ');
    const ranked = [];
    for (const venue of VENUES) {
      const rooms = await suitableRooms(call, venue, needs);
      if (rooms.length > 0) ranked.push(recommendVenue(venue, rooms, needs, query, call.links));
    }
    const askedFor = ({ venue }: { venue: { id: string; name: string } }): number =>
      Number(namesVenue(read.wishes, venue.name) || namedRooms.some(({ venueId }) => venueId === venue.id));
    const recommendations = ranked
      .sort((a, b) => askedFor(b.entry) - askedFor(a.entry) || b.score - a.score)
      .slice(0, MAX_RECOMMENDED)
      .map(({ entry }) => entry);
    const message =
      recommendations.length === 0
        ? `No venue in ${REGION} meets all of these: ${understood.needs.join('; ')}.`
        : undefined;
    return { recommendations, ...understood, message };
  },
});
