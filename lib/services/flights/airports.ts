import { quoted, Refusal } from '@/lib/base/refusal';
import { airportRows } from '@/lib/generated/airports';
import { CITY_CODES } from './city-codes';

export interface Airport {
  code: string;
  name: string;
  city: string;
  country: string;
  zone: string;
  latitude: number;
  longitude: number;
  /** 0 has no airline service; 3 is a large airport. */
  size: number;
}

export type AirportSuggestion = Pick<Airport, 'code' | 'name' | 'city' | 'country'>;

type Row = [
  code: string,
  name: string,
  city: string,
  country: string,
  zone: string,
  latitude: number,
  longitude: number,
  size: number,
];

let byCode: Map<string, Airport> | undefined;

function airports(): Map<string, Airport> {
  byCode ??= new Map(
    (JSON.parse(airportRows) as Row[])
      .filter(([code]) => !Object.hasOwn(CITY_CODES, code))
      .map(([code, name, city, country, zone, latitude, longitude, size]) => [
        code,
        { code, name, city, country, zone, latitude, longitude, size },
      ]),
  );
  return byCode;
}

export function airportsCoded(codes: readonly string[]): Airport[] {
  return codes.flatMap((code) => airports().get(code) ?? []);
}

const searchable = (text: string): string =>
  ` ${text
    .normalize('NFD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()}`;

let index: { airport: Airport; city: string; words: string }[] | undefined;

/** By code, then city, then name; bigger airports first. */
export function suggestAirports(query: string, limit: number): Airport[] {
  const typed = searchable(query);
  if (typed.length < 2) return [];
  const code = typed.trim().toUpperCase();
  const metro = Object.entries(CITY_CODES).flatMap(([cityCode, { city, airports: codes }]) =>
    cityCode === code || (typed.length > 3 && searchable(city).startsWith(typed)) ? codes : [],
  );
  index ??= [...airports().values()].map((airport) => ({
    airport,
    city: searchable(airport.city),
    words: searchable(`${airport.code} ${airport.city} ${airport.name}`),
  }));

  const terms = typed.split(/(?= )/);
  const matches = index
    .filter(({ words }) => terms.every((term) => words.includes(term)))
    .map(({ airport, city }) => ({
      airport,
      score: 2 * airport.size + (city === typed ? 3 : city.startsWith(typed) ? 1 : 0),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ airport }) => airport);
  return [...new Set([...airportsCoded([code, ...metro]), ...matches])].slice(0, limit);
}

/** Airports with service whose code is one slip of the finger away. */
function nearCodes(code: string): Airport[] {
  const letters = (text: string): string => [...text].sort().join('');
  const close = (other: string): boolean =>
    letters(other) === letters(code) || [...other].filter((letter, at) => letter === code[at]).length === 2;
  return [...airports().values()]
    .filter((airport) => airport.size > 0 && close(airport.code))
    .sort((a, b) => b.size - a.size);
}

const listed = (found: Airport[]): string => found.map(({ code, name }) => `${code} (${name})`).join(', ');

export function requireAirport(field: string, code: string): Airport {
  const airport = airports().get(code);
  if (airport) return airport;

  const metro = Object.hasOwn(CITY_CODES, code) ? CITY_CODES[code] : undefined;
  if (metro) {
    const choices = listed(airportsCoded(metro.airports));
    throw new Refusal(
      'request_invalid',
      `${field} ${code} is the city code of ${metro.city}, not an airport. Its airports are ${choices}.`,
      {
        hint: `Choose one of ${metro.airports.join(', ')}.`,
      },
    );
  }
  const suggestions = [...new Set([...suggestAirports(code, 5), ...(code.length === 3 ? nearCodes(code) : [])])].slice(
    0,
    5,
  );
  throw new Refusal(
    'request_invalid',
    `${field} ${quoted(code)} is not an IATA airport code.${suggestions.length > 0 ? ` Did you mean ${listed(suggestions)}?` : ''}`,
    { hint: `Use a three-letter airport code, such as ${suggestions[0]?.code ?? 'MAD or LHR'}.` },
  );
}
