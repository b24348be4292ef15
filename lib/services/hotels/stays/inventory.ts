import { seededRandom } from '@/lib/base/random';
import { Refusal } from '@/lib/base/refusal';
import type { Reader, SandboxRow } from '@/lib/db/client';
import type { UnitOfWork } from '@/lib/ledger/append';
import { conditionsOf } from '@/lib/sandbox/market';
import type { RoomKind, Venue } from '@/lib/services/hotels/fixtures/venue';
import type { StayTerms } from './pricing';
import { nightsOf } from './request';

const BUSIEST = 0.6;

/** Other guests, by seed, have some of the rooms, but never the last. */
function roomsOnSale(sandbox: SandboxRow, venue: Venue, room: RoomKind, night: string): number {
  if (conditionsOf(sandbox, venue.id).soldOut) return 0;
  return room.rooms - Math.floor(room.rooms * seededRandom(sandbox.seed, venue.id, room.id, night).between(0, BUSIEST));
}

/** For each of the nights, in order. */
export async function roomsLeft(
  read: Reader,
  sandbox: SandboxRow,
  venue: Venue,
  room: RoomKind,
  nights: string[],
): Promise<number[]> {
  const rows = await read.roomNight.findMany({
    where: { sandboxId: sandbox.id, venueId: venue.id, unitId: room.id, night: { in: nights } },
  });
  return nights.map((night) =>
    Math.max(0, roomsOnSale(sandbox, venue, room, night) - (rows.find((row) => row.night === night)?.taken ?? 0)),
  );
}

export function soldOut(venue: Venue, room: RoomKind, night: string): Refusal {
  return new Refusal('unit_unavailable', `${venue.name} has no ${room.name} left on the night of ${night}.`);
}

/** The nights that `terms` needs and `other` does not already have. */
export function nightsBeyond(terms: StayTerms, other: StayTerms | undefined): string[] {
  const shared = other?.unitId === terms.unitId ? nightsOf(other.dates) : [];
  return nightsOf(terms.dates).filter((night) => !shared.includes(night));
}

export async function takeNights(unit: UnitOfWork, venue: Venue, room: RoomKind, nights: string[]): Promise<void> {
  for (const night of nights) {
    const key = { sandboxId: unit.sandbox.id, venueId: venue.id, unitId: room.id, night };
    await unit.db.roomNight.upsert({
      where: { sandboxId_venueId_unitId_night: key },
      create: { ...key, taken: 0 },
      update: {},
    });
    const { count } = await unit.db.roomNight.updateMany({
      where: { ...key, taken: { lt: roomsOnSale(unit.sandbox, venue, room, night) } },
      data: { taken: { increment: 1 } },
    });
    if (count !== 1) throw soldOut(venue, room, night);
  }
}

export async function freeNights(unit: UnitOfWork, venueId: string, unitId: string, nights: string[]): Promise<void> {
  await unit.db.roomNight.updateMany({
    where: { sandboxId: unit.sandbox.id, venueId, unitId, night: { in: nights } },
    data: { taken: { decrement: 1 } },
  });
}
