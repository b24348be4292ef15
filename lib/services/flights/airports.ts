import { invalidRequest, quoted } from '@/lib/base/refusal';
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
  /** Its other names and those of the places that it serves, parted by bars. */
  aliases: string;
  /** The names of its region, likewise. */
  region: string;
}

export type AirportSuggestion = Pick<Airport, 'code' | 'name' | 'city' | 'country' | 'zone'>;

type Row = [
  code: string,
  name: string,
  city: string,
  country: string,
  zone: string,
  latitude: number,
  longitude: number,
  size: number,
  aliases: string,
  region: string,
];

let byCode: Map<string, Airport> | undefined;

export function airports(): Map<string, Airport> {
  byCode ??= new Map(
    (JSON.parse(airportRows) as Row[])
      .filter(([code]) => !Object.hasOwn(CITY_CODES, code))
      .map(([code, name, city, country, zone, latitude, longitude, size, aliases, region]) => [
        code,
        { code, name, city, country, zone, latitude, longitude, size, aliases, region },
      ]),
  );
  return byCode;
}

export function airportsCoded(codes: readonly string[]): Airport[] {
  return codes.flatMap((code) => airports().get(code) ?? []);
}

/** The data gives codes to railway stations, coach stops and ferry ports too. */
const SURFACE_STOP = /\b(rail(way|road)?|hbf|(haupt)?bahnhof|gare|aerogare|tgv|bus|coach|ferry|sea port)\b/i;
const STATION_OR_HARBOUR = /\b(station|stn|harbour)$/i;

/** Airfields are called stations too, and those are in both data sets, and so have a city. */
const isOffered = ({ name, city }: Airport): boolean =>
  !SURFACE_STOP.test(name) && (city !== '' || !STATION_OR_HARBOUR.test(name));

const UNDECOMPOSED: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ı: 'i', ß: 'ss', æ: 'ae' };

/** Each word has a space before it, so that `includes` finds the start of one. */
const searchable = (text: string): string =>
  ` ${text
    .normalize('NFD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase()
    .replace(/[øłđıßæ]/g, (letter) => UNDECOMPOSED[letter] ?? letter)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()}`;

/** A code field loses its spaces, so "New York" can arrive as NEWYORK. */
const joined = (text: string): string => searchable(text).replaceAll(' ', '');
const joinedNames = (names: string): string =>
  `|${names
    .split(/[|()/,]/)
    .map(joined)
    .join('|')}|`;

interface Indexed {
  airport: Airport;
  city: string;
  aliases: string;
  region: string;
  ownWords: string;
  allWords: string;
}

let index: Indexed[] | undefined;

function indexed(airport: Airport): Indexed {
  const { code, city, name, aliases, region } = airport;
  const ownWords = `${searchable(`${code} ${city} ${name} ${aliases}`)} `;
  return {
    airport,
    city: joinedNames(city),
    aliases: joinedNames(aliases),
    region: joinedNames(region),
    ownWords,
    allWords: ownWords + searchable(region),
  };
}

/** How well a name fits, from 4 for the city's own down to -2 for part of the region's. Undefined for no fit. */
function fitOf(
  { city, aliases, region, ownWords, allWords }: Indexed,
  whole: string,
  terms: string[],
): number | undefined {
  if (city.includes(`|${whole}|`)) return 4;
  if (aliases.includes(`|${whole}|`)) return 3.5;
  const isNamed = terms.every((term) => ownWords.includes(`${term} `));
  if (region.includes(`|${whole}|`)) return isNamed ? 3.5 : 3;
  if (isNamed) return 2.5;
  if (!terms.every((term) => allWords.includes(term))) return undefined;
  if (city.includes(`|${whole}`)) return 1;
  return terms.every((term) => ownWords.includes(term)) ? 0 : -2;
}

/**
 * Finds airports by code, city, name, other name or region, best first, and never a railway station or a coach stop.
 * Three capitals are a code. Any other three letters may be a place, as Goa is, whose airports then compete with the code's.
 */
export function suggestAirports(query: string, limit: number): Airport[] {
  const whole = joined(query);
  if (whole === '') return [];
  const code = whole.toUpperCase();
  const isCityName = (name: string): boolean =>
    whole.length > 3 ? joined(name).startsWith(whole) : joined(name) === whole;
  const metro = Object.entries(CITY_CODES).flatMap(([cityCode, { city, also = [], airports: codes }]) =>
    cityCode === code || [city, ...also].some(isCityName) ? codes : [],
  );

  index ??= [...airports().values()].filter(isOffered).map(indexed);
  const terms = searchable(query).split(/(?= )/);
  const codeFit = query.trim() === code ? Number.POSITIVE_INFINITY : 2.25;
  const matches = index
    .flatMap((entry) => {
      const { airport, city } = entry;
      const isNamedSo = city.includes(`|${whole}|`) && query.trim() !== code;
      const fit = airport.code === code && !isNamedSo ? codeFit : fitOf(entry, whole, terms);
      // Only the airports in both data sets are sure to have the service that their size claims.
      return fit === undefined ? [] : { airport, score: fit + 2 * airport.size - (airport.city ? 0 : 2) };
    })
    .sort((a, b) => b.score - a.score)
    .map(({ airport }) => airport);
  const first = matches[0]?.code === code ? [code] : [];
  return [...new Set([...airportsCoded([...first, ...metro]), ...matches])].slice(0, limit);
}

/** Airports with service whose code is one slip of the finger away. */
function nearCodes(code: string): Airport[] {
  const letters = (text: string): string => [...text].sort().join('');
  const close = (other: string): boolean =>
    letters(other) === letters(code) || [...other].filter((letter, at) => letter === code[at]).length === 2;
  return [...airports().values()]
    .filter((airport) => airport.size > 0 && isOffered(airport) && close(airport.code))
    .sort((a, b) => b.size - a.size);
}

const listed = (found: Airport[]): string => found.map(({ code, name }) => `${code} (${name})`).join(', ');

export function requireAirport(field: string, code: string): Airport {
  const airport = airports().get(code);
  if (airport) return airport;

  const metro = Object.hasOwn(CITY_CODES, code) ? CITY_CODES[code] : undefined;
  if (metro) {
    const choices = listed(airportsCoded(metro.airports));
    throw invalidRequest(
      `${field} ${code} is the city code of ${metro.city}, not an airport. Its airports are ${choices}.`,
      `Choose one of ${metro.airports.join(', ')}.`,
    );
  }
  const near = code.length === 3 ? nearCodes(code) : [];
  const suggestions = [...new Set([...suggestAirports(code, 5), ...near])].slice(0, 5);
  throw invalidRequest(
    `${field} ${quoted(code)} is not an IATA airport code.${suggestions.length > 0 ? ` Did you mean ${listed(suggestions)}?` : ''}`,
    `Use a three-letter airport code, such as ${suggestions[0]?.code ?? 'MAD or LHR'}.`,
  );
}
