import { counts, type Draft, defineFields } from '@/components/forms/fields';
import { CABIN_TITLES, type Cabin, type Trip } from './operations';
import { placeIn } from './places';

const MAX_SEATS = 9;

// They are named as the address names them.

export const ROUTE_FIELDS = defineFields({
  from: { label: 'From', type: 'airport', path: 'origin' },
  to: { label: 'To', type: 'airport', path: 'destination' },
});

export const JOURNEY_FIELDS = defineFields({
  date: { label: 'Departure', type: 'date', path: 'departure_date' },
  return: { label: 'Return (optional)', type: 'date', isOptional: true, path: 'return_date' },
  adults: { label: 'Adults', type: 'count', options: counts(1, MAX_SEATS) },
  children: { label: 'Children', type: 'count', options: counts(0, MAX_SEATS - 1) },
  infants: { label: 'Infants', type: 'count', options: counts(0, MAX_SEATS) },
  cabin: { label: 'Cabin', options: CABIN_TITLES },
});

export const TRIP_FIELDS = { ...ROUTE_FIELDS, ...JOURNEY_FIELDS };

/** What is as usual is left out, so that an address stays short. */
export const tripOf = (draft: Draft<keyof typeof TRIP_FIELDS>): Trip => ({
  origin: placeIn(draft.from),
  destination: placeIn(draft.to),
  departure_date: draft.date,
  adults: Number(draft.adults),
  return_date: draft.return || undefined,
  children: Number(draft.children) || undefined,
  infants: Number(draft.infants) || undefined,
  cabin: draft.cabin === 'economy' ? undefined : (draft.cabin as Cabin),
});

/** The other way round. */
export const tripValues = (trip: Trip): Partial<Draft> =>
  Object.fromEntries(
    Object.entries(TRIP_FIELDS).map(([name, { path = name }]) => [name, trip[path as keyof Trip]?.toString()]),
  );
