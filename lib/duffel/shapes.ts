/// <reference types="@duffel/api" />

import type * as Duffel from '@duffel/api/types';
import { toDecimal } from '@/lib/base/money';
import { aircraftOn } from '@/lib/services/checkin/bought';
import { requireAirport } from '@/lib/services/flights/airports';
import { CURRENCY } from '@/lib/services/flights/fares/pricing';
import { distanceKm } from '@/lib/services/flights/fares/routes';
import { MAX_BAGS } from '@/lib/services/flights/request';
import { endsOf, MINUTE_MS, type Segment } from '@/lib/travel/itinerary';
import { cabinName, type Leg } from '@/lib/travel/trip';
import { bagFeeOf, expiryOf, payByOf, priceOf } from './market';
import { AIRLINES, airportOf, FLEET, placeOf } from './places';
import { type Change, type Kept, partId, renamed, type Slice, type Traveller } from './records';

const KG_PER_KM = 0.09;
export const BAG = {
  type: 'checked',
  maximum_weight_kg: 23,
  maximum_height_cm: null,
  maximum_length_cm: null,
  maximum_depth_cm: null,
} as const;

export const amount = (minor: number): string => toDecimal(minor, CURRENCY);
const duration = (minutes: number): string => `PT${Math.floor(minutes / 60)}H${minutes % 60}M`;
const titled = (text: string): string => text.replace(/\b./g, (first) => first.toUpperCase());
const airlineOf = ({ carrier }: Segment) => AIRLINES.find(({ name }) => name === carrier) as Duffel.Airline;
const lengthOf = ({ origin, destination }: Segment): number =>
  distanceKm(requireAirport('', origin), requireAirport('', destination));
export const ownerOf = ([first]: Leg[]): Duffel.Airline => airlineOf(first?.itinerary.segments[0] as Segment);
export const seatedIn = (party: Traveller[]): Traveller[] => party.filter(({ type }) => type !== 'infant');
export const typeOf = ({ type }: Traveller): Duffel.PassengerType => (type === 'infant' ? 'infant_without_seat' : type);

export function conditionsOf(legs: Leg[], party: Traveller[]): Duffel.FlightsConditions {
  const sum = (of: (leg: Leg) => number): number => legs.reduce((total, leg) => total + of(leg), 0);
  const costing = (minor: number) =>
    ({ allowed: true, penalty_amount: amount(minor), penalty_currency: CURRENCY }) as const;
  const refund = sum((leg) => Math.floor((priceOf([leg]) * leg.rules.refund.percent) / 100));
  return {
    change_before_departure: costing(sum(({ rules }) => rules.change_fee_minor) * seatedIn(party).length),
    refund_before_departure:
      refund > 0 ? costing(priceOf(legs) - refund) : { allowed: false, penalty_amount: null, penalty_currency: null },
  };
}

/** One shape that fits a slice of an offer, of an order and of a change. `parent` is the id of whichever it is. */
export function sliceOf(
  parent: string,
  place: number,
  leg: Leg,
  party: Traveller[],
  seatOf?: (passenger: number, segment: Segment) => string | undefined,
) {
  const { itinerary, cabin, fare, rules } = leg;
  const { origin, destination } = endsOf(itinerary);
  const segments = itinerary.segments.map((segment, at) => {
    const [carrier, number] = [airlineOf(segment), segment.flight_number.slice(2)];
    return {
      id: partId('seg', parent, place, at),
      origin: airportOf(segment.origin),
      destination: airportOf(segment.destination),
      origin_terminal: '1',
      destination_terminal: '1',
      departing_at: segment.departs_at.slice(0, 19),
      arriving_at: segment.arrives_at.slice(0, 19),
      duration: duration((Date.parse(segment.arrives_at) - Date.parse(segment.departs_at)) / MINUTE_MS),
      distance: lengthOf(segment).toFixed(1),
      aircraft: FLEET.find(({ name }) => name === aircraftOn(segment).type) as Duffel.Aircraft,
      marketing_carrier: carrier,
      marketing_carrier_flight_number: number,
      operating_carrier: carrier,
      operating_carrier_flight_number: number,
      stops: [],
      passengers: party.map(({ id, type }, passenger) => {
        const designator = seatOf?.(passenger, segment);
        const baggages: Duffel.OfferSliceSegmentPassengerBaggage[] = [
          { type: 'checked', quantity: rules.bags },
          { type: 'carry_on', quantity: 1 },
        ];
        return {
          passenger_id: id,
          cabin_class: cabin,
          cabin_class_marketing_name: titled(cabinName(cabin)),
          cabin: null,
          fare_basis_code: fare.toUpperCase(),
          baggages: type === 'infant' ? [] : baggages,
          // Duffel sends null for no seat, though its types don't say so.
          seat: (designator ? { designator, name: '', disclosures: [] as string[] } : null) as Duffel.Seat & {
            name: string;
            disclosure: string;
          },
        };
      }),
    };
  });
  return {
    id: partId('sli', parent, place),
    origin: airportOf(origin),
    origin_type: 'airport',
    destination: airportOf(destination),
    destination_type: 'airport',
    duration: duration(itinerary.duration_minutes),
    fare_brand_name: titled(fare),
    conditions: {
      ...conditionsOf([leg], party),
      advance_seat_selection: true,
      priority_boarding: false,
      priority_check_in: false,
    },
    ngs_shelf: null,
    comparison_key: leg.flight,
    changeable: true,
    segments,
  } satisfies Duffel.OfferSlice & Duffel.OrderSlice & { changeable: boolean };
}

/** The seller counts bags for the whole trip, so each passenger has one service, for every segment. */
export function bagServices(parent: string, legs: Leg[], party: Traveller[]): Duffel.OfferAvailableServiceBaggage[] {
  // Where fares include different numbers, a further bag has no one price.
  const seated = legs.every(({ rules }) => rules.bags === legs[0]?.rules.bags) ? seatedIn(party) : [];
  return seated.map(({ id }, at) => ({
    ...{ id: partId('ase', parent, at), type: 'baggage', metadata: BAG, passenger_ids: [id] },
    maximum_quantity: Math.min(3, Math.floor(MAX_BAGS / seated.length) - (legs[0]?.rules.bags ?? 0)),
    segment_ids: legs.flatMap(({ itinerary }, place) =>
      itinerary.segments.map((_, one) => partId('seg', parent, place, one)),
    ),
    total_amount: amount(bagFeeOf(legs)),
    total_currency: CURRENCY,
  }));
}

/** A fee that no listing showed is the only tax. */
export const amountsOf = (totalMinor: number, feeMinor: number) => ({
  ...{ total_amount: amount(totalMinor), base_amount: amount(totalMinor - feeMinor), tax_amount: amount(feeMinor) },
  ...{ total_currency: CURRENCY, base_currency: CURRENCY, tax_currency: CURRENCY },
});

const passengerOf = (one: Traveller): Duffel.OfferPassenger => ({
  ...one,
  type: typeOf(one),
  age: one.age ?? null,
  fare_type: null,
  loyalty_programme_accounts: [],
});

export function offerOf(search: Kept<'orq'>, place: number, legs: Leg[], totalMinor = priceOf(legs), feeMinor = 0) {
  const [id, party] = [partId('off', search.id, place), search.passengers];
  const payBy = payByOf(search, legs)?.toISOString() ?? null;
  const km = legs.flatMap(({ itinerary }) => itinerary.segments).reduce((sum, segment) => sum + lengthOf(segment), 0);
  const offer: Duffel.Offer = {
    id,
    live_mode: false,
    created_at: search.at,
    updated_at: search.at,
    expires_at: expiryOf(search).toISOString(),
    ...amountsOf(totalMinor, feeMinor),
    total_emissions_kg: (km * KG_PER_KM * seatedIn(party).length).toFixed(0),
    owner: ownerOf(legs),
    slices: legs.map((leg, at) => sliceOf(id, at, leg, party)),
    passengers: party.map(passengerOf),
    conditions: conditionsOf(legs, party),
    payment_requirements: {
      requires_instant_payment: !payBy,
      payment_required_by: payBy,
      price_guarantee_expires_at: payBy,
    },
    available_services: [],
    partial: false,
    private_fares: [],
    supported_loyalty_programmes: [],
    passenger_identity_documents_required: false,
    supported_passenger_identity_document_types: [],
  };
  // Python's SDK needs this, `changeable` and `client_key`, which JavaScript's types lack.
  return Object.assign(offer, { allowed_passenger_identity_document_types: [] });
}

export function placesOf({ origin, destination, departure_date }: Slice): Duffel.OfferRequestSlice {
  const [from, to] = [placeOf(origin), placeOf(destination)];
  return { departure_date, origin: from, origin_type: from.type, destination: to, destination_type: to.type };
}

export const offerRequestOf = ({
  id,
  at,
  slices,
  shelves,
  passengers,
}: Kept<'orq'>): Omit<Duffel.OfferRequest, 'offers'> & { client_key: string } => ({
  ...{ id, live_mode: false, created_at: at, cabin_class: shelves[0]?.cabin, client_key: '' },
  slices: slices.map(placesOf),
  passengers: passengers.map((one) => ({ ...one, type: typeOf(one), loyalty_programme_accounts: [] })),
});

/** What a change offer and the change made from it share. */
export function changeOf(id: string, change: Change, party: Traveller[]) {
  const { at, orderId, differenceMinor, feeMinor, totalMinor, slices } = change;
  return {
    ...{ id, live_mode: false, created_at: at, updated_at: at, expires_at: expiryOf(change).toISOString() },
    order_id: renamed('ord', orderId),
    order_change_id: renamed('oce', id),
    change_total_amount: amount(differenceMinor),
    new_total_amount: amount(totalMinor),
    penalty_amount: amount(feeMinor),
    penalty_total_amount: amount(feeMinor),
    change_total_currency: CURRENCY,
    new_total_currency: CURRENCY,
    penalty_currency: CURRENCY,
    penalty_total_currency: CURRENCY,
    slices: {
      add: slices.map(({ place, added }) => sliceOf(id, place, added, party)),
      remove: slices.map(({ place, removed }) => sliceOf(orderId, place, removed, party)),
    },
  };
}
