import { REGION } from '@/lib/services/hotels/fixtures/venue';
import { VENUES } from '@/lib/services/hotels/fixtures/venues';
import { stemOf, tokenize, topicOf } from './vocabulary';

/** Caught even in lower case. Any other place is known by its capital letter. */
const ELSEWHERE =
  /\b(\w+shire|london|paris|rome|madrid|barcelona|berlin|new york|tokyo|edinburgh|glasgow|manchester|brighton|cornwall|devon|dorset|norfolk|suffolk|kent|sussex|cotswolds|lake district|scotland|wales|ireland|france|spain|italy)\b(?! terrier| bull| pudding)/gi;
const NOT_PLACES =
  /^(jan|feb|march|april|may|june|july|aug|sept|oct|nov|dec|spring|summer|autumn|winter|easter|christmas|gbp|england|britain|uk|(mon|tues|wednes|thurs|fri|satur|sun)day)/;

const localWords = new Set(
  VENUES.flatMap(({ name, town }) => tokenize(`${name} ${town}`)).filter((word) => stemOf(word) && !topicOf(word)),
);

export function isCovered(place: string): boolean {
  const words = tokenize(place);
  const isTown = VENUES.some(({ town, name }) =>
    [town, name].some((known) => ` ${tokenize(known).join(' ')} `.includes(` ${words.join(' ')} `)),
  );
  return words.join('').includes(REGION.toLowerCase()) || (isTown && words.some((word) => localWords.has(word)));
}

/** The first place that the text asks for and the curator does not cover. */
export function uncoveredPlace(text: string): string | undefined {
  const destinations = text.replace(/\bfrom (the )?\w+( [A-Z]\w+)?/g, ' ');
  const capitalised = [
    ...destinations.matchAll(/\b(?:[Ii]n|[Nn]ear|[Aa]round) (?:the )?(\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+)*)/gu),
  ].map(([, place = '']) => place);
  const isPlace = (place: string): boolean =>
    tokenize(place).some((word) => stemOf(word) && !topicOf(word)) && !NOT_PLACES.test(place.toLowerCase());
  return [...capitalised.filter(isPlace), ...(destinations.match(ELSEWHERE) ?? [])].find((place) => !isCovered(place));
}

export function outsideCoverage(place: string): string {
  return `I cover only ${REGION}, and know of no venues in ${JSON.stringify(place.slice(0, 60))}.`;
}
