import { readDates } from '@/lib/base/words/dates';
import { readBooking } from './read-booking';
import { readGuest, venueNamedIn } from './read-stay';
import { readTrip } from './read-trip';
import type { Question, Task, Wish } from './wish';

export interface Context {
  today: string;
  /** The task under way, and what it is waiting to be told. */
  task?: Task;
  asked?: Question;
}

/** `stop` drops the task under way. `unsupported` is a request that the script has no steps for. */
export type Reading = Wish | 'stop' | 'thanks' | 'unsupported';

const STOP =
  /^((actually|sorry|oh|no|ok|okay|yes|yeah) )?(but )?(no|nope|neither|none|stop|cancel|never ?mind|forget|leave|not (now|yet)|(maybe )?later)( (thanks?( you)?|that|it|of them))?[.!]*$|^(please )?(don't|do not)\b(?! forget| mind)/i;
const THANKS =
  /^((ok|okay|great|perfect|lovely|thanks?( you)?|cheers|a lot|very much|that's all|bye|goodbye)\b[ ,.!]*)+$/i;
const UNSUPPORTED =
  /\b(cancel|refund|rebook|reschedule|undo|upgrade)\b|\b(change|move) (my|the|our) (flight|hotel|stay|room|dates?)\b(?! seat)/i;
const OUR_FLIGHT = '(my|the|our|that) ((return|outbound) )?(flights?|trip|tickets?|booking|return|order)';
const CANCEL = new RegExp(`\\b(cancel|refund) ${OUR_FLIGHT}\\b|^cancel (booking )?(?=\\w*\\d)\\w{6}\\b`, 'i');
const CHANGE = new RegExp(`\\b(change|move|rebook|reschedule) ${OUR_FLIGHT}\\b(?! seat)|\\brebook (me|us)\\b`, 'i');
const OTHER_TRANSPORT = /\b(car|taxi|train|bus|coach|ferry)\b/i;

/** The first that matches wins, so a hotel's "check in on Friday" is not a flight's. */
const TASKS: [Task, RegExp][] = [
  [
    'look-up',
    /\b(am I|are we|is \w+|(if|whether) (I'm|I am|we're|we are)) (already )?checked[ -]in\b|\bwhere (am I|are we) sitting\b|\b(when|what time)\b.*\bboard(ing)?\b(?! pass| card)|\b(what|which)('s| is)? (my )?(gate|seat)\b(?! .*free)/i,
  ],
  ['flight', /\bflights? (to|from)\b.*\bhotel|\b(book|buy) (my|our) flight/i],
  [
    'hotel',
    /\b(hotels?|inns?|b&b|guest ?house|accommodation|lodging|cabins?|cottage|(?<!leg )rooms?|eastshire|(dog|pet)[ -]friendly)\b/i,
  ],
  ['check-in', /\bcheck(ing|ed)?[ -]?(\S+ ){0,2}?in(to)?\b|\bboarding (pass|card)\b/i],
  ['hotel', /\b(stay(ing)?|sleep|getaway|\w+[ -]nights|weekend (away|break))\b/i],
  [
    'flight',
    /\b(book|buy|find|need|want)\b.*\b(a|\d|two|cheap\w*|fastest) (flight|ticket|seats? (on a|from|to (?!the|an?\b|\d)))/i,
  ],
  [
    'seat',
    /\b(seats?|window|aisle|leg ?room|exit row|sit|(put|move) me (near|at|to|in) the (front|back)|\d{1,2}[a-k])\b/i,
  ],
  ['look-up', /\bmy (flight|booking|reservation|itinerary)\b|\bmy ticket\b(?! to| from)|\b(look up|status of)\b/i],
  ['flight', /\b(flights?|fly(ing)?|plane|air ?fares?|fares?|tickets?|one-way)\b/i],
];

/** Weak signs of a stay, which count only when nothing else does. */
const SOMEWHERE =
  /\b(somewhere|anywhere|a place|places|beds?|suite|holiday|break|retreat|spa|honeymoon|romantic|by the sea|seaside|coast|country(side)?|weekend|kids|dogs?|wheelchair)\b/i;

function taskOf(text: string, rest: string, { task, asked }: Context): Task | undefined {
  // A guest may be called Inn, and a room be wanted with a window.
  if (asked === 'guestName' && !/\b(flight|check)/i.test(text)) return task;
  const named = TASKS.find(([, pattern]) => pattern.test(text))?.[0];
  // "Check me into The Roste" is a stay, and "Fly to Grand Rapids" is not.
  if (
    venueNamedIn(text) &&
    named !== 'flight' &&
    !readBooking(text, undefined).pnr &&
    !(task === 'flight' && asked && !named)
  )
    return 'hotel';
  if (named === 'seat' && asked && (task === 'hotel' || task === 'check-in') && !/\bseat/i.test(text)) return task;
  const { origin, destination } = readTrip(rest, undefined);
  // A window seat on a flight that is yet to be bought is a wish about that flight.
  const isUnbought = (task === 'flight' && asked) || (origin && destination && rest !== text);
  if (named === 'seat' && isUnbought && !readBooking(text, undefined).pnr) return 'flight';
  if (named === 'check-in' && task === 'hotel' && asked === 'date') return task;
  if (named ?? asked) return named ?? task;
  if (readBooking(text, undefined).pnr) return 'look-up';
  const travels = /\b(go|going|get|take|travel\w*|trip|head\w*|visit\w*|be in)\b/i.test(text);
  const isRoute = origin && destination && (rest !== text || /\bfrom\b|^\S+( \S+){0,3}$/i.test(text));
  if (isRoute) return 'flight';
  if (SOMEWHERE.test(text) && !/^\p{Lu}/u.test(destination ?? '')) return 'hotel';
  return destination && travels ? 'flight' : undefined;
}

/** A request about a flight that has been bought, or the answer to a question about one. */
function readOrderWish(text: string, { today, task: underWay, asked }: Context): Wish | undefined {
  const { date, endDate, rest } = readDates(text, today);
  const pnr = readBooking(text, asked).pnr;
  const isAnswer = (underWay === 'change' || underWay === 'cancel') && (asked === 'date' ? date : asked && pnr);
  const named = CANCEL.test(text) ? 'cancel' : CHANGE.test(text) ? 'change' : undefined;
  const task = named ?? (isAnswer && !TASKS.some(([, pattern]) => pattern.test(text)) ? underWay : undefined);
  if (!task || /\b(hotel|room|stay)\b/i.test(text) || venueNamedIn(text)) return undefined;
  if (task === 'cancel') return { task, pnr };
  const { roundTrip, basis, nonstop } = readTrip(rest, undefined);
  // Of two days, as in "from Friday to Monday", the later named is the one wanted.
  return { task, pnr, date: endDate ?? date, roundTrip, basis, nonstop };
}

const stated = (wish: Wish): Wish =>
  Object.fromEntries(Object.entries(wish).filter(([, value]) => value !== undefined));

export const tidied = (message: string): string =>
  message.normalize().replace(/[’‘]/g, "'").replace(/\s+/g, ' ').trim();

/** Reads one message by fixed rules. What it does not mention is left out. */
export function understand(message: string, context: Context): Reading {
  const text = tidied(message);
  if (STOP.test(text.replace(',', ''))) return 'stop';
  if (!context.asked && THANKS.test(text)) return 'thanks';
  const aboutOrder = readOrderWish(text, context);
  if (aboutOrder) return stated(aboutOrder);
  const { rest, problem: _problem, ...dates } = readDates(text, context.today);
  const task = taskOf(text, rest, context);
  if (UNSUPPORTED.test(text) && (task !== 'hotel' || /\b(cancel|change|move|refund) (my|our|the)\b/i.test(text)))
    return 'unsupported';
  if (!task || (task === 'flight' && OTHER_TRANSPORT.test(text) && !/\b(flights?|fly|plane)\b/i.test(text)))
    return 'unsupported';

  const asked = task === context.task ? context.asked : undefined;
  function readStay(): Wish {
    const guestName = readGuest(text, rest, asked);
    // A guest may be called April, or Tuesday.
    return asked === 'guestName' && guestName ? { guestName } : { ...dates, guestName, stay: rest };
  }
  const details =
    task === 'flight'
      ? {
          ...(asked === 'endDate' ? { endDate: dates.date } : { date: dates.date, endDate: dates.endDate }),
          ...readTrip(rest, asked),
        }
      : task === 'hotel'
        ? readStay()
        : readBooking(text, asked);
  return stated({ task, ...details });
}
