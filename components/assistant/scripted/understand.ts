import { readBooking } from './read-booking';
import { readDates } from './read-dates';
import { readTrip } from './read-trip';
import { firstMatch, type Question, type Task, type Wish } from './wish';

export interface Context {
  today: string;
  /** The task under way, and what it is waiting to be told. */
  task?: Task;
  asked?: Question;
}

/** `stop` drops the task under way. `unsupported` is a request that the script has no steps for. */
export type Reading = Wish | 'stop' | 'unsupported';

const STOP =
  /^(no|nope|neither|none|stop|cancel|never ?mind|forget it|not now)( (thanks?( you)?|that|it|of them))?[.!]*$|^(please )?(don't|do not) /i;
const UNSUPPORTED =
  /\b(cancel|refund|rebook|reschedule|undo)\b|\b(change|move) (my|the|our) (flight|hotel|stay|room|dates?)\b(?! seat)/i;
const OTHER_TRANSPORT = /\b(car|taxi|train|bus|coach|ferry)\b/i;

/** The first that matches wins, so a hotel's "check in on Friday" is not a flight's. */
const TASKS: [Task, RegExp][] = [
  [
    'look-up',
    /\b(am I|are we|is \w+) (already )?checked[ -]in\b|\b(what|which)('s| is)? (my )?(gate|seat)\b(?! .*free)/i,
  ],
  ['flight', /\bflights? (to|from)\b.*\bhotel|\b(book|buy) (my|our) flight/i],
  [
    'hotel',
    /\b(hotels?|inns?|b&b|guest ?house|accommodation|lodging|cabins?|cottage|(?<!leg )rooms?|eastshire|(dog|pet)[ -]friendly)\b/i,
  ],
  ['check-in', /\bcheck(ing|ed)?[ -]?(\S+ ){0,2}?in(to)?\b|\bboarding (pass|card)\b/i],
  ['hotel', /\b(stay(ing)?|sleep|getaway|\w+[ -]nights|weekend (away|break))\b/i],
  ['flight', /\b(book|buy|find|need|want)\b.*\b(a|\d|two|cheap\w*|fastest) (flight|ticket|seats? (on a|from))/i],
  ['seat', /\b(seats?|window|aisle|leg ?room|exit row|sit|\d{1,2}[a-k])\b/i],
  ['look-up', /\bmy (flight|booking|reservation)\b|\b(look up|status of)\b/i],
  ['flight', /\b(flights?|fly(ing)?|plane|air ?fares?|fares?|tickets?|one-way)\b/i],
];

function readGuest(text: string, asked: Question | undefined): string | undefined {
  const name = "(\\p{Lu}[\\p{L}'-]+(?: \\p{Lu}[\\p{L}'-]+){0,3})";
  const announced = firstMatch(
    text,
    new RegExp(`\\b(?:[Uu]nder(?: the name(?: of)?)?|name(?: is| of)?:?) ${name}`, 'u'),
  );
  if (announced || asked !== 'guestName') return announced;
  const bare = text.replace(/^(it's|it is|i'm|i am|(my name|put it|book it)( is)?|under| )+|(,? please)?[.!]*$/gi, '');
  return /^[\p{L}' .-]{2,100}$/u.test(bare) ? bare : undefined;
}

function taskOf(text: string, rest: string, { task, asked }: Context): Task | undefined {
  // A guest may be called Inn, and a room be wanted with a window.
  if (asked === 'guestName' && !/\b(flight|check)/i.test(text)) return task;
  const named = TASKS.find(([, pattern]) => pattern.test(text))?.[0];
  if (named === 'seat' && asked && (task === 'hotel' || task === 'check-in') && !/\bseat/i.test(text)) return task;
  if (named === 'check-in' && task === 'hotel' && asked === 'date') return task;
  if (named ?? asked) return named ?? task;
  if (readBooking(text, undefined).pnr) return 'look-up';
  const { origin, destination } = readTrip(rest, undefined);
  const travels = /\b(go|going|get|take|travel\w*|trip|head\w*)\b/i.test(text);
  return destination && (travels || (origin && (rest !== text || /\bfrom\b|^\S+( \S+){0,3}$/i.test(text))))
    ? 'flight'
    : undefined;
}

/** Reads one message by fixed rules. What it does not mention is left out. */
export function understand(message: string, context: Context): Reading {
  const text = message.normalize().replace(/[’‘]/g, "'").replace(/\s+/g, ' ').trim();
  if (STOP.test(text.replace(',', ''))) return 'stop';
  const { dates, rest } = readDates(text, context.today);
  const task = taskOf(text, rest, context);
  if (UNSUPPORTED.test(text) && (task !== 'hotel' || /\b(cancel|change|move|refund) (my|our|the)\b/i.test(text)))
    return 'unsupported';
  if (!task || (task === 'flight' && OTHER_TRANSPORT.test(text) && !/\b(flights?|fly|plane)\b/i.test(text)))
    return 'unsupported';

  const asked = task === context.task ? context.asked : undefined;
  const details =
    task === 'flight'
      ? { date: dates.date, endDate: dates.endDate, ...readTrip(rest, asked) }
      : task === 'hotel'
        ? { ...dates, guestName: readGuest(text, asked), stay: asked === 'guestName' ? undefined : rest }
        : readBooking(text, asked);
  return Object.fromEntries(Object.entries({ task, ...details }).filter(([, value]) => value !== undefined));
}
