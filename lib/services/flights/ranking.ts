import { invalidRequest } from '@/lib/base/refusal';
import { departureOf, endsOf, type Itinerary, MINUTE_MS, stopsOf, wallTime } from '@/lib/travel/itinerary';
import { bagsOf, priceOfLeg, type Standing, seatsFor, type Trip } from '@/lib/travel/trip';
import { lowestFor } from './fares/pricing';
import type { Shelf, Stocked } from './shelf';

/** The least time between landing and the trip's next flight. */
export const TURNAROUND_MINUTES = 60;

export const canFollow = (earlier: Itinerary, later: Itinerary): boolean =>
  departureOf(later) >= Date.parse(endsOf(earlier).arrives_at) + TURNAROUND_MINUTES * MINUTE_MS;

/** Refuses flights that could not be taken one after another. One that the airline has upset is left for its own change. */
export function checkSequence({ legs }: Pick<Trip, 'legs'>): void {
  for (const [at, leg] of legs.entries()) {
    const before = legs[at - 1];
    if (!before || before.disruption === 'cancelled' || leg.disruption === 'cancelled') continue;
    if (canFollow(before.itinerary, leg.itinerary)) continue;
    throw invalidRequest(
      `flights cannot be taken in this order: ${leg.id} leaves at ${wallTime(endsOf(leg.itinerary).departs_at)}, and ` +
        `${before.id} only arrives at ${wallTime(endsOf(before.itinerary).arrives_at)}, local times.`,
      `Give them in the order of travel, each at least ${TURNAROUND_MINUTES} minutes after the one before lands.`,
    );
  }
}

export type Cost = (flight: Stocked, shelf: Shelf) => number;

export interface Chain {
  flights: Stocked[];
  cost: number;
}

/** One flight from each shelf, with room for the party and in an order that can be flown, at the least cost in all. */
export function bestChain(shelves: Shelf[], cost: Cost, maxStops = Infinity): Chain | undefined {
  const cheaper = (best: Chain | undefined, chain: Chain): Chain => (best && best.cost <= chain.cost ? best : chain);
  let chains: Chain[] = [{ flights: [], cost: 0 }];
  for (const shelf of shelves) {
    const next: Chain[] = [];
    for (const flight of shelf.flights) {
      if (flight.seatsLeft < seatsFor(shelf.party) || stopsOf(flight.itinerary) > maxStops) continue;
      let before: Chain | undefined;
      for (const chain of chains) {
        const last = chain.flights.at(-1);
        if (!last || canFollow(last.itinerary, flight.itinerary)) before = cheaper(before, chain);
      }
      if (before) next.push({ flights: [...before.flights, flight], cost: before.cost + cost(flight, shelf) });
    }
    chains = next;
  }
  return chains.reduce<Chain | undefined>(cheaper, undefined);
}

export const byPrice =
  (markup: number, bags = 0): Cost =>
  (flight, { party, cabin }) =>
    lowestFor(flight, { party, cabin, markup }, bags);

export const byTime: Cost = ({ itinerary }) => itinerary.duration_minutes;

/** Compares a trip with all else that its shelves offer its party. Fees are left out, since any choice would bear them. */
export function standingOf(trip: Trip, shelves: Shelf[], markup: number): Standing {
  const price = trip.legs.reduce((sum, leg) => sum + priceOfLeg(leg), 0);
  const minutes = trip.legs.reduce((sum, { itinerary }) => sum + itinerary.duration_minutes, 0);
  const stops = Math.max(...trip.legs.map(({ itinerary }) => stopsOf(itinerary)));
  const isUnbeaten = (own: number, cost: Cost, maxStops?: number): boolean =>
    own <= (bestChain(shelves, cost, maxStops)?.cost ?? Infinity);
  const counts = Array.from({ length: bagsOf(trip) + 1 }, (_, bags) => bags);
  const forBags = counts.filter((bags) => isUnbeaten(price, byPrice(markup, bags)));
  const cheapest = forBags.includes(0);
  return {
    cheapest,
    fastest: isUnbeaten(minutes, byTime),
    cheapest_for_stops: cheapest || isUnbeaten(price, byPrice(markup), stops),
    cheapest_for_bags: forBags,
  };
}
