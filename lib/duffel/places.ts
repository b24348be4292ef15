import type { Aircraft, Airline, Airport, City, Place, Places } from '@duffel/api/types';
import { folded } from '@/lib/base/folded';
import { AIRCRAFT } from '@/lib/services/checkin/aircraft';
import { airports, airportsCoded, requireAirport, suggestAirports } from '@/lib/services/flights/airports';
import { CITY_CODES } from '@/lib/services/flights/city-codes';
import { distanceKm } from '@/lib/services/flights/fares/routes';
import { CARRIERS } from '@/lib/services/flights/fares/schedule';

const MAX_SUGGESTIONS = 20;
const countries = new Intl.DisplayNames('en', { type: 'region' });
const CITY_OF = new Map(
  Object.entries(CITY_CODES).flatMap(([city, { airports: own }]) => own.map((code) => [code, city])),
);

function cityOf(iata_code: string): City | null {
  const metro = Object.hasOwn(CITY_CODES, iata_code) && CITY_CODES[iata_code];
  if (!metro) return null;
  const iata_country_code = airportsCoded(metro.airports)[0]?.country ?? '';
  return {
    type: 'city',
    id: `cit_${iata_code}_${iata_country_code}`.toLowerCase(),
    name: metro.city,
    iata_code,
    iata_country_code,
  };
}

export function airportOf(iata_code: string): Airport {
  const { name, city: city_name, country, zone, latitude, longitude } = requireAirport('iata_code', iata_code);
  const iata_city_code = CITY_OF.get(iata_code) ?? iata_code;
  const id = `arp_${iata_code}_${country}`.toLowerCase();
  const city = cityOf(iata_city_code);
  return {
    type: 'airport',
    id,
    name,
    iata_code,
    icao_code: '',
    iata_country_code: country,
    iata_city_code,
    city,
    city_name,
    latitude,
    longitude,
    time_zone: zone,
  };
}

export const placeOf = (code: string): Place => cityOf(code) ?? airportOf(code);

export const allAirports = (): Airport[] => [...airports().keys()].sort().map(airportOf);

export const AIRLINES: Airline[] = CARRIERS.map(({ name, designator }) => ({
  ...{ id: `arl_${designator.toLowerCase()}`, name, iata_code: designator },
  ...{ logo_lockup_url: null, logo_symbol_url: null, conditions_of_carriage_url: null },
}));

export const FLEET: Aircraft[] = [
  { id: 'arc_321', iata_code: '321', name: AIRCRAFT.midRange.type },
  { id: 'arc_773', iata_code: '773', name: AIRCRAFT.longRange.type },
];

function suggested(place: Place): Places {
  const country_name = countries.of(place.iata_country_code) ?? null;
  if (place.type === 'airport') return { ...place, iata_code: place.iata_code ?? '', country_name, airports: null };
  const nowhere = { time_zone: null, latitude: null, longitude: null, icao_code: null, city: null, city_name: null };
  const own = airportsCoded(CITY_CODES[place.iata_code]?.airports ?? []).map(({ code }) => airportOf(code));
  return { ...place, ...nowhere, iata_city_code: place.iata_code, country_name, airports: own };
}

export function placesNamed(query: string): Places[] {
  const cities = Object.entries(CITY_CODES).filter(([code, { city, also = [] }]) =>
    [code, city, ...also].some((name) => folded(name).startsWith(folded(query))),
  );
  const codes = [...cities.map(([code]) => code), ...suggestAirports(query, MAX_SUGGESTIONS).map(({ code }) => code)];
  return codes.slice(0, MAX_SUGGESTIONS).map((code) => suggested(placeOf(code)));
}

export const placesNear = (latitude: number, longitude: number, metres: number): Places[] =>
  [...airports().values()]
    .map((airport) => ({ airport, km: distanceKm(airport, { ...airport, latitude, longitude }) }))
    .filter(({ airport, km }) => airport.size > 0 && km * 1000 <= metres)
    .sort((a, b) => a.km - b.km)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ airport }) => suggested(airportOf(airport.code)));
