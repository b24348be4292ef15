import type { Agent, Stage } from '@/components/assistant/agent';
import { EXAMPLES } from '@/components/assistant/examples';
import { isoDate } from '@/lib/base/clock';
import { readDates } from '@/lib/base/words/dates';
import { unusedPhrases } from '@/lib/base/words/unused';
import { unusedIn } from './account';
import { deniesSomething, isOrdinal, isPlainYes, pickedByPlace } from './answers';
import { bookingTask } from './booking-task';
import { type Fares, flightTask, type SuggestAirports } from './flight-task';
import { hotelTask, pickedVenue, type Shortlist } from './hotel-task';
import { orderTask } from './order-task';
import { venueNamedIn, withoutGuest } from './read-stay';
import { type Ending, Halt, notUsed } from './steps';
import { tidied, understand } from './understand';
import type { Question, Wish } from './wish';

const ABILITIES =
  'I am a script. I can buy flights, move or cancel those that I bought, check you in, change your seat, and find and book a hotel in Eastshire.';
const WITHDRAWN_QUOTE = ['quote_expired', 'quote_unavailable'];

const isAboutBooking = ({ task }: Wish): boolean => task !== 'flight' && task !== 'hotel';

/** Whether some words say anything beyond a choice and courtesies. */
const saysMore = (text: string): boolean => unusedPhrases(text, { read: () => null, takes: () => false }).length > 0;

/** Gathers what a task needs over as many messages as it takes, says it back, and carries it out after a plain yes. */
export function scriptedAgent(suggest: SuggestAirports): Agent {
  let wish: Wish = {};
  let last: Ending | undefined;
  let [shortlist, fares]: [Shortlist, Fares] = [{}, {}];

  function addToStay(stay: string, message: string, answered: Question | undefined): void {
    const picked = answered === 'venueId' ? pickedVenue(message, isPlainYes(message), shortlist) : undefined;
    const named = answered && deniesSomething(message) ? undefined : venueNamedIn(stay);
    wish.venueName = picked ?? named ?? wish.venueName;
    const isPicking = (word: string): boolean => picked !== undefined && (isOrdinal(word) || /^cheapest$/i.test(word));
    const about = withoutGuest(stay, wish.guestName).replace(/\w+/g, (word) => (isPicking(word) ? '' : word));
    if (picked !== message && saysMore(about)) wish.stay = [wish.stay, about].filter(Boolean).join('. ');
  }

  /** Returns the phrases of the message that it had no use for. */
  function add(read: Wish & Required<Pick<Wish, 'task'>>, message: string, today: string): string[] {
    const answered = read.task === wish.task ? last?.asked : undefined;
    if (!answered) {
      // Who the passenger is outlasts a task, until another booking is named.
      wish = read.pnr && read.pnr !== wish.pnr ? {} : { pnr: wish.pnr, lastName: wish.lastName };
      [shortlist, fares] = [{}, {}];
    }
    const { stay, ...said } = read;
    if (/\bone[ -]way\b/i.test(message) && !said.roundTrip) wish = { ...wish, roundTrip: false };
    // A new date, length or party replaces the whole of the old one.
    const outdated = {
      ...((said.date || said.nights) && { endDate: undefined }),
      ...(said.date && { dateSaid: tidied(message) }),
      ...(said.adults && { children: undefined, infants: undefined }),
    };
    wish = { ...wish, ...outdated, ...said };

    const isChoosing = read.task === 'flight' && (answered === 'buy' || answered === 'confirmation');
    const picked = isChoosing ? pickedByPlace(message, fares.options ?? []) : undefined;
    if (picked) wish.basis = picked.basis === 'fastest' ? 'fastest' : 'cheapest';
    if (isChoosing && said.buy !== false && (isPlainYes(message) || said.basis || picked)) wish.buy = true;
    if (answered === 'nonstop' && isPlainYes(message)) wish.nonstop = false;
    if (read.task === 'hotel') {
      addToStay(stay ?? '', message, answered);
      wish.stay ??= 'a hotel';
    }

    const unused = unusedIn(message, read.task, { today, asked: answered, pickedByPlace: picked !== undefined });
    wish.unused = [...(wish.unused ?? []), ...unused];
    return unused;
  }

  function carryOut(stage: Stage): Promise<Ending> {
    if (wish.task === 'change' || wish.task === 'cancel') return orderTask(stage, wish);
    if (isAboutBooking(wish)) return bookingTask(stage, wish);
    return wish.task === 'flight' ? flightTask(stage, wish, suggest, fares) : hotelTask(stage, wish, shortlist);
  }

  /** A quote that has run out or been withdrawn is got again, and asked about again. */
  async function payFor(pay: Required<Ending>['pay'], stage: Stage): Promise<Ending> {
    try {
      return { text: await pay(stage) };
    } catch (error) {
      if (!(error instanceof Halt && WITHDRAWN_QUOTE.includes(error.refusal?.code ?? ''))) throw error;
      stage.say('That price no longer stands, and I have paid nothing. I am asking for a new one.');
      fares = {};
      return carryOut(stage);
    }
  }

  async function answer(message: string, stage: Stage): Promise<Ending> {
    const [today, before] = [isoDate(stage.now), last];
    if (before?.pay && isPlainYes(message)) return payFor(before.pay, stage);
    const read = understand(message, { today, task: wish.task, asked: before?.asked });
    if (read === 'thanks') return { text: 'You are welcome.' };
    if (read === 'stop') return { text: 'All right. I will leave it there.' };
    if (read === 'unsupported' || !read.task) return { text: ABILITIES, replies: EXAMPLES };

    const unused = add({ ...read, task: read.task }, message, today);
    if (isAboutBooking(wish)) {
      if (unused.length > 0) stage.say(notUsed(unused).trim());
      return carryOut(stage);
    }
    const { problem } = readDates(tidied(message), today);
    if (problem) {
      wish = { ...wish, date: undefined, dateSaid: undefined };
      return { text: `${notUsed(unused)}You gave the date ${problem}. Which day do you mean?`, asked: 'date' };
    }
    const ending = await carryOut(stage);
    return ending.pay ? ending : { ...ending, text: notUsed(unused) + ending.text };
  }

  return async (message, stage) => {
    let ending: Ending | undefined;
    try {
      ending = await answer(message, stage);
    } catch (error) {
      if (!(error instanceof Halt)) throw error;
      ending = { text: error.message };
    } finally {
      // After a failure or Stop, nothing is left on offer for a later yes.
      last = ending;
    }
    stage.say(ending.text, ending.replies);
  };
}
