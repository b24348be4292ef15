import { formatMoney } from '@/lib/base/money';
import type { Call } from '@/lib/kernel/call';
import { CURRENCY, type RoomKind, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { takesDogs } from '@/lib/services/hotels/fixtures/venues';
import { roomsLeft } from '@/lib/services/hotels/stays/inventory';
import { pricedIn, priceNight } from '@/lib/services/hotels/stays/pricing';
import { describeParty, misfit, nightsOf } from '@/lib/services/hotels/stays/request';
import type { Needs } from './needs/read-needs';

async function meets(call: Call, venue: Venue, room: RoomKind, needs: Needs): Promise<boolean> {
  const { party, dates, maxNightlyMinor = Infinity, maxTotalMinor = Infinity } = needs;
  if (misfit(venue, room, party) || (needs.stepFree && !room.stepFree)) return false;

  const nights = dates ? nightsOf(dates) : [];
  const lowest = room.fromMinor + party.dogs * (venue.dogFeeMinor ?? 0);
  const prices = dates
    ? nights.map((night) => priceNight(pricedIn(call.sandbox, venue), room, night, party.dogs).amountMinor)
    : Array<number>(needs.nights ?? 1).fill(lowest);
  if (Math.max(...prices) > maxNightlyMinor || prices.reduce((sum, price) => sum + price, 0) > maxTotalMinor)
    return false;
  return !dates || Math.min(...(await roomsLeft(call.read, call.sandbox, venue, room, nights))) > 0;
}

/** The rooms that meet every need at once: one step-free room and another that takes dogs are no use to someone who needs both. */
export async function suitableRooms(call: Call, venue: Venue, needs: Needs): Promise<RoomKind[]> {
  if (needs.otherPet || (needs.dogFree && takesDogs(venue)) || (needs.adultsOnly && !venue.adultsOnly)) return [];
  const rooms: RoomKind[] = [];
  for (const room of venue.units) if (await meets(call, venue, room, needs)) rooms.push(room);
  return rooms;
}

export function describeNeeds(needs: Needs): string[] {
  const { party, dogFree, otherPet, stepFree, adultsOnly, maxNightlyMinor, maxTotalMinor, dates } = needs;
  return [
    `one room for ${describeParty(party)}`,
    dogFree && 'no dogs on the premises',
    otherPet && `takes a ${otherPet}`,
    stepFree && 'step-free access',
    adultsOnly && 'adults only',
    maxNightlyMinor && `at most ${formatMoney(maxNightlyMinor, CURRENCY)} a night`,
    maxTotalMinor && `at most ${formatMoney(maxTotalMinor, CURRENCY)} in all`,
    dates && `free from ${dates.checkIn} to ${dates.checkOut}`,
  ].filter((need) => typeof need === 'string');
}
