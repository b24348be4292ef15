import { readDates, stayDates } from '@/lib/base/words/dates';
import { statedParty } from '@/lib/base/words/party';
import type { Draft } from './fields';

// These only fill a form in, for a person to correct. A wording that they miss needs no rule: it has a field.

const USUAL_NIGHTS = 2;
const DENIED = /\b(not|no|never|except|without|avoid|other than|instead of|any\w* but|\w+n['’]t)\b[^,.;]*/gi;
export const NAME = "\\p{Lu}[\\p{L}'’-]*(?: \\p{Lu}[\\p{L}'’-]*){0,3}";
const WISHES = {
  'step-free': /step.?free|wheelchair|accessible/i,
  sea: /\b(sea|beach|coast)/i,
  quiet: /quiet|peace/i,
  food: /food|restaurant/i,
  romantic: /romantic|honeymoon/i,
  spa: /\bspa\b/i,
  walking: /\b(walk|hik)/i,
  historic: /histor/i,
};

/** The text less each clause from its word of denial on, so that what is ruled out fills nothing in. */
export const affirmed = (text: string): string => text.replace(DENIED, ',');

/** The first group of the first pattern that matches. */
export function firstMatch(text: string, ...patterns: (RegExp | string)[]): string | undefined {
  return patterns
    .map((pattern) => (typeof pattern === 'string' ? new RegExp(pattern, 'u') : pattern).exec(text)?.[1])
    .find(Boolean);
}

export function readParty(undated: string): Partial<Draft> {
  return Object.fromEntries(Object.entries(statedParty(undated)).map(([name, count]) => [name, String(count)]));
}

export function readStay(text: string, today: string): Partial<Draft> {
  const when = readDates(text.replace(/\s+/g, ' '), today);
  const said = affirmed(when.rest);
  return {
    ...stayDates(when, USUAL_NIGHTS),
    ...readParty(when.rest),
    ...Object.fromEntries(Object.entries(WISHES).map(([wish, words]) => [wish, words.test(said) ? 'yes' : undefined])),
    pounds: firstMatch(said, /£(\d+) (?:a|per) night/),
    hotel: firstMatch(said, `\\b(?:[Bb]ook|[Rr]eserve|at) (${NAME})`),
    guestName: firstMatch(said, `\\b(?:name(?: of| is)?|for) (${NAME})`),
  };
}
