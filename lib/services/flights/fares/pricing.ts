import { type Cabin, FARES, type FareName, type FareRules, type Party, seatsFor } from '@/lib/travel/trip';
import type { Flight } from './market';

export const CURRENCY = 'EUR';

const CABIN_FACTORS: Record<Cabin, number> = { economy: 1, premium_economy: 1.7, business: 3.2, first: 5.5 };
const CHILD_SHARE = 0.75;
const INFANT_SHARE = 0.1;

/** Who is buying, in which cabin, under which markup. */
export interface Pricing {
  party: Party;
  cabin: Cabin;
  markup: number;
}

export function rulesOf({ bagFeeMinor, changeFeeMinor }: Flight, fare: FareName): FareRules {
  const [bags, change_fee_minor, percent, until_hours_before] = (
    { basic: [0, changeFeeMinor, 0, 0], standard: [1, changeFeeMinor / 2, 50, 24], flex: [2, 0, 100, 0] } as const
  )[fare];
  return { bags, bag_fee_minor: bagFeeMinor, change_fee_minor, refund: { percent, until_hours_before } };
}

/** The fare for the whole party. */
export function fareFor(
  { priceMinor, standardMinor }: Flight,
  fare: FareName,
  { party, cabin, markup }: Pricing,
): number {
  const basic = priceMinor * CABIN_FACTORS[cabin];
  const added = { basic: 0, standard: standardMinor, flex: 2 * standardMinor + 0.35 * basic }[fare];
  const adult = Math.round(Math.round((basic + added) / 10) * 10 * markup);
  return (
    adult * party.adults +
    Math.round(adult * CHILD_SHARE) * party.children +
    Math.round(adult * INFANT_SHARE) * party.infants
  );
}

/** What it costs to take this many bags in all. Those that the fare includes count first. */
export const bagsFor = (rules: Pick<FareRules, 'bags' | 'bag_fee_minor'>, party: Party, bags: number): number =>
  Math.max(0, bags - rules.bags * seatsFor(party)) * rules.bag_fee_minor;

/** The least that the party could pay on this flight with these bags, whatever the fare. */
export function lowestFor(flight: Flight, pricing: Pricing, bags: number): number {
  if (bags === 0) return fareFor(flight, 'basic', pricing);
  return Math.min(
    ...FARES.map((fare) => fareFor(flight, fare, pricing) + bagsFor(rulesOf(flight, fare), pricing.party, bags)),
  );
}
