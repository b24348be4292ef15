import type { JsonObject } from '@/lib/base/json';
import { didWebOf, type Links } from '@/lib/base/links';
import { CURRENCY, REGION, type RoomKind, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { CURATOR, takesDogs } from '@/lib/services/hotels/fixtures/venues';
import { STAY_LIMITS } from '@/lib/services/hotels/stays/request';

const CONFIDENCE = { certified: 0.9, selfReported: 0.6 };

function petsOf(venue: Venue, allowed: boolean): JsonObject {
  return allowed
    ? { allowed, types: ['dog'], fee: { amount: venue.dogFeeMinor, currency: CURRENCY, per: 'night' } }
    : { allowed };
}

function unitOf(venue: Venue, room: RoomKind): JsonObject {
  const { id, type, name, description, sleeps, fromMinor, dogs = 0, stepFree } = room;
  return {
    id,
    type,
    name,
    description,
    capacity: { guests: sleeps, dogs },
    pricing: { from: { amount: fromMinor, currency: CURRENCY, per: 'night' } },
    attributes: { facilities: { pets: petsOf(venue, dogs > 0) }, accessibility: { stepFree: stepFree ?? false } },
  };
}

/** The `venue` member of a venue's `agent.json`. Amounts are in pence. */
export function venueProfile(venue: Venue, skills: { name: string }[], links: Links): JsonObject {
  const { name, venueType, essence, character, atmosphere, personality, certification } = venue;
  const endpoint = links.agent(venue.id);
  const confidence = certification ? CONFIDENCE.certified : CONFIDENCE.selfReported;
  const lastVerified = certification?.certifiedAt ?? CURATOR.updated;
  const source = certification
    ? {
        type: 'curator_certification',
        curatorId: CURATOR.id,
        certificationLevel: certification.level,
        certifiedAt: lastVerified,
      }
    : { type: 'self_reported', capturedAt: lastVerified };
  const strengths = Object.entries(venue.strengths);

  return {
    schemaVersion: '0.1.0',
    type: 'hotel',
    fictional: true,
    identity: {
      name,
      venueType,
      did: didWebOf(endpoint),
      location: { address: `${venue.address}, ${REGION}`, region: REGION, coordinates: venue.coordinates },
    },
    vibe: { essence, character, atmosphere, personality },
    attributes: {
      facilities: { pets: petsOf(venue, takesDogs(venue)) },
      accessibility: { stepFree: venue.units.some((unit) => unit.stepFree) },
      adultsOnly: venue.adultsOnly ?? false,
    },
    units: venue.units.map((unit) => unitOf(venue, unit)),
    cancellationPolicy: { tiers: venue.cancellation.map((tier) => ({ ...tier })) },
    evidence: Object.fromEntries(
      strengths.map(([topic, claim]) => [topic, { claim, confidence, sources: [source], lastVerified }]),
    ),
    fit: {
      strong: strengths.map(([intent]) => ({ intent, confidence, signals: [`evidence.${intent}`] })),
      weak: Object.entries(venue.weaknesses).map(([intent, reason]) => ({ intent, reason })),
    },
    actions: {
      capabilities: skills.map((skill) => skill.name),
      endpoint,
      protocol: 'a2a',
      constraints: { maxNights: STAY_LIMITS.nights, maxLeadTimeDays: STAY_LIMITS.leadDays },
    },
  };
}
