import type { Agent, Stage } from '@/components/assistant/agent';
import { EXAMPLES } from '@/components/assistant/examples';
import { bookingTask } from './booking-task';
import { flightTask, type SuggestAirports } from './flight-task';
import { hotelTask, pickedVenue, type Shortlist } from './hotel-task';
import { venueNamedIn } from './read-stay';
import { type Ending, Halt } from './steps';
import { understand } from './understand';
import type { Question, Wish } from './wish';

const ABILITIES =
  'I am a script, and can do four things: check you in, change your seat, buy a one-way flight, and find and book a hotel in Eastshire.';
const YES = /^(yes|yeah|yep|ok|okay|sure|please|go ahead|do it)\b/i;

const isAboutBooking = ({ task }: Wish): boolean => task !== 'flight' && task !== 'hotel';

/** Gathers what a task needs over as many messages as it takes, and then carries it out. */
export function scriptedAgent(suggest: SuggestAirports): Agent {
  let wish: Wish = {};
  let asked: Question | undefined;
  const shortlist: Shortlist = {};

  function add(read: Wish, message: string): void {
    const answered = read.task === wish.task ? asked : undefined;
    // Who the passenger is outlasts a task, until another booking is named.
    if (!answered) wish = read.pnr && read.pnr !== wish.pnr ? {} : { pnr: wish.pnr, lastName: wish.lastName };
    const { stay, ...said } = read;
    wish = { ...wish, ...(said.date && { endDate: undefined }), ...said };

    if (answered === 'buy' && said.buy !== false && (YES.test(message) || said.basis)) wish.buy = true;
    const venueId = answered === 'venueId' ? pickedVenue(message, shortlist) : undefined;
    const venueName = stay && venueNamedIn(stay);
    if (venueId) wish = { ...wish, venueId, venueName: undefined };
    else if (venueName) wish = { ...wish, venueId: undefined, venueName };
    if (!venueId && stay && /\p{L}{4}/u.test(stay)) wish.stay = [wish.stay, stay].filter(Boolean).join('. ');
    wish.stay ??= read.task === 'hotel' ? 'a hotel' : undefined;
  }

  function carryOut(stage: Stage): Promise<Ending> {
    if (isAboutBooking(wish)) return bookingTask(stage, wish);
    return wish.task === 'flight' ? flightTask(stage, wish, suggest) : hotelTask(stage, wish, shortlist);
  }

  return async (message, stage) => {
    const read = understand(message, { today: stage.today, task: wish.task, asked });
    if (read === 'thanks') return stage.say('You are welcome.');
    if (typeof read === 'string') {
      asked = undefined;
      return read === 'stop' ? stage.say('All right. I will leave it there.') : stage.say(ABILITIES, EXAMPLES);
    }
    // A new request gets a new answer, since rooms may have gone.
    if (!asked) shortlist.answer = undefined;
    add(read, message);
    asked = undefined;
    const ending = await carryOut(stage).catch((error: unknown): Ending => {
      if (error instanceof Halt) return { text: error.message };
      throw error;
    });
    asked = ending.asked;
    stage.say(ending.text, ending.replies);
  };
}
