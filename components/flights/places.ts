import type { UseQueryResult } from '@tanstack/react-query';
import { useDocument } from '@/components/api/queries';
import type { AirportSuggestion } from '@/lib/runtime/page-types';

export const MAX_TYPED = 64;

export const textOf = ({ code, city, name }: AirportSuggestion): string => `${code} · ${city || name}`;

/** The code in a chosen suggestion's text, or else the text as it was typed. */
export const placeIn = (text: string): string => /^([A-Z]{3}) · /.exec(text)?.[1] ?? text.trim();

export function useAirports(
  place: string,
  { enabled = true, keepPrevious = false } = {},
): UseQueryResult<{ airports: AirportSuggestion[] }> {
  const query = new URLSearchParams({ q: place.slice(0, MAX_TYPED) });
  return useDocument(`/api/airports?${query}`, { enabled: enabled && place !== '', keepPrevious });
}

export interface Place {
  typed: string;
  /** What to search by. Undefined until that is known, and for a word such as Goa, whose letters are another place's code. */
  code: string | undefined;
  /** What may have been meant, when it was not an airport's code. */
  choices: AirportSuggestion[];
}

/** Never guesses: a name goes to the seller as it is, to be refused with its reasons. */
export function usePlace(typed: string): Place {
  const code = typed.toUpperCase();
  const { data, isLoading } = useAirports(typed, { enabled: !/^[A-Z]{3}$/.test(typed) });
  const airports = data?.airports ?? [];
  const rank = airports.findIndex((airport) => airport.code === code);
  return { typed, code: isLoading || rank > 0 ? undefined : code, choices: rank === 0 ? [] : airports };
}
