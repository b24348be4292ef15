import { readDates } from '@/lib/base/words/dates';
import { namesSomeone, statedParty } from '@/lib/base/words/party';
import { words } from '@/lib/base/words/phrases';
import { unusedPhrases } from '@/lib/base/words/unused';
import { isOrdinal } from './answers';
import { readBooking } from './read-booking';
import { readTrip } from './read-trip';
import { tidied, understand } from './understand';
import type { Question, Task } from './wish';

/** They say only which task is meant, or go with something that other words give. */
const OF_ANY_FLIGHT = new Set(
  words(`
    adult adults airfare airport arriving between both bound budget cost costs day depart departing economy eur euro euros fare fares flight flights fly
    flying head heading leave leaving max myself one-way option passenger passengers people person plane price seat seats single
    ticket tickets travel travelling trip under visit way
  `),
);
const OF_ANY_ORDER = new Set(
  words(
    'cancel change day flight flights move order outbound pnr rebook reference refund reschedule ticket tickets trip',
  ),
);
const OF_THE_WAY_BACK = new Set(words('back home return returning round until'));
const OF_ANY_BOOKING = new Set(
  words(`
    board boarding card change check check-in checked checkin checking code confirmation details dr flight free gate last locator miss move mr mrs ms name
    number online pass passenger pick pnr ref reference reservation row seat seats select sit sitting start status surname swap switch ticket time
  `),
);

/**
 * The phrases of a message that a task will not act on. For a stay that is the curator's to say.
 * `pickedByPlace` is true when an ordinal in it chose among what was offered.
 */
export function unusedIn(
  message: string,
  task: Task,
  { today, asked, pickedByPlace }: { today: string; asked: Question | undefined; pickedByPlace: boolean },
): string[] {
  const text = tidied(message).replace(/^no, /i, '');
  if (task === 'hotel') return [];
  if (task === 'change' || task === 'cancel') {
    return unusedPhrases(task === 'change' ? readDates(text, today).rest : text, {
      read: (trial) => understand(trial, { today, task, asked }),
      takes: (word) => OF_ANY_ORDER.has(word),
    });
  }
  if (task !== 'flight') {
    const { lastName } = readBooking(text, asked);
    // A first name adds nothing to a last one.
    const withoutFirstName = lastName
      ? text.replace(new RegExp(`(?<=\\S )\\p{Lu}\\p{Ll}+ (?=${lastName})`, 'u'), '')
      : text;
    return unusedPhrases(withoutFirstName, {
      read: (trial) => readBooking(trial, asked),
      takes: (word) => OF_ANY_BOOKING.has(word),
    });
  }
  const { rest, nights, date, endDate } = readDates(text, today);
  const { adults, children, bags, flexible } = readTrip(rest, asked);
  const goesWithRest = (word: string): boolean =>
    ((endDate !== undefined || asked === 'endDate') && OF_THE_WAY_BACK.has(word)) ||
    (bags !== undefined && /^(checked|hold)$/.test(word)) ||
    (flexible === true && word === 'fully');
  const hasParty = children !== undefined || (adults !== undefined && adults === statedParty(rest).adults);
  const unused = unusedPhrases(rest, {
    read: (trial) => readTrip(trial, asked),
    takes: (word) =>
      OF_ANY_FLIGHT.has(word) ||
      goesWithRest(word) ||
      (hasParty && namesSomeone(word)) ||
      (pickedByPlace && isOrdinal(word)),
  });
  const hasLength = nights !== undefined && !(date && /weekend/i.test(text));
  return hasLength ? [...unused, `for ${nights} night${nights === 1 ? '' : 's'}`] : unused;
}
