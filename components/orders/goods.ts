import type { FlightGoods, OrderView, OutputOf, StayTerms } from '@/lib/runtime/page-types';

// An order's goods are in its seller's own terms, which its kind tells apart.

export const stayIn = ({ kind, line_items }: OrderView): StayTerms | undefined =>
  kind === 'stay' ? (line_items[0]?.goods as StayTerms) : undefined;

export const flightIn = ({ kind, line_items }: OrderView): FlightGoods | undefined =>
  kind === 'flight' ? (line_items[0]?.goods as FlightGoods) : undefined;

export type TripDetails = Pick<OutputOf<'get_order'>['order'], 'passengers' | 'flights'>;

export const tripIn = ({ kind, details }: OrderView): TripDetails | undefined =>
  kind === 'flight' ? (details as TripDetails) : undefined;
