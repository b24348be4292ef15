import { namesVenue } from '@/lib/base/venue-names';
import { firstMatch, type Question } from './wish';

/** Only to tell that a message is about a stay. Whether one fits is the curator's to say. */
const VENUE_NAMES = [
  'The Roste',
  'Saltings House',
  'The Grand',
  'Lantern Point',
  'Thornleigh Hall',
  'The Printworks',
  'Heron Fen Cabins',
  'The Signal Box',
  'Pear Tree Farm',
];
const NAME = "(\\p{Lu}[\\p{L}'-]+(?: \\p{Lu}[\\p{L}'-]+){0,3})";

export const venueNamedIn = (text: string): string | undefined => VENUE_NAMES.find((name) => namesVenue(text, name));

/** `rest` is the text without its dates, so that "for Friday Night" is nobody. */
export function readGuest(text: string, rest: string, asked: Question | undefined): string | undefined {
  const announced = firstMatch(
    text,
    new RegExp(`\\b(?:[Uu]nder(?: the name(?: of)?)?|name(?: is| of)?:?) ${NAME}`, 'u'),
  );
  if (announced) return announced;
  if (asked !== 'guestName') {
    const fullName = new RegExp(`\\bfor ${NAME}`, 'u').exec(rest)?.[1];
    const isPerson =
      fullName?.includes(' ') && !venueNamedIn(fullName) && !/'s|\b(Day|Eve|Year|Holiday|Week\w*)\b/.test(fullName);
    return isPerson ? fullName : undefined;
  }
  const bare = text.replace(
    /^((it's|it is|i'm|i am|(my name|put it|book it)( is)?|under|for) +)+|(,? please)?[.!]*$/gi,
    '',
  );
  const saysMore = /\b(with|and|plus|but|for|yes|ok)\b/i.test(bare);
  return /^[\p{L}' .-]{2,100}$/u.test(bare) && !saysMore ? bare : undefined;
}

/** The text less the words that gave the guest's name, which are no wish for the curator. */
export function withoutGuest(text: string, guestName: string | undefined): string {
  const [before, after] = guestName ? text.split(guestName) : [];
  return after === undefined
    ? text
    : `${before?.replace(/\b(under( the name( of)?)?|(in the |my )?name( is| of)?:?|for) $/i, '')},${after}`;
}
