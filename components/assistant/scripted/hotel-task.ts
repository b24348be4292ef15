import type { Stage } from '@/components/assistant/agent';
import { formatWeekday } from '@/components/ui/format';
import { LIMITS } from '@/lib/base/limits';
import { formatMoney } from '@/lib/base/money';
import { namesVenue } from '@/lib/base/venue-names';
import type { Recommendations } from '@/lib/runtime/page-types';
import { daysAfter } from './read-dates';
import { callFor, type Ending, mandateFor } from './steps';
import type { Wish } from './wish';

/** The curator's last answer, and what it was asked. */
export interface Shortlist {
  asked?: string;
  answer?: Recommendations;
}

/** Among a few on offer, "Lantern" is enough. */
const PICKING_LETTERS = 7;
const ORDINALS = [/\b(first|1st|top)\b|^1$/i, /\b(second|2nd)\b|^2$/i, /\b(third|3rd)\b|^3$/i, /\b(fourth|4th)\b|^4$/i];

/** The venue that an answer to "Which one?" means. */
export function pickedVenue(message: string, { answer }: Shortlist): string | undefined {
  const offered = answer?.recommendations ?? [];
  const cheapest = /\bcheapest\b/i.test(message) ? offered.toSorted((a, b) => a.fromMinor - b.fromMinor)[0] : undefined;
  const place = /^(yes|ok|okay|sure|book it)\b/i.test(message) ? 0 : ORDINALS.findIndex((one) => one.test(message));
  const named = offered.find(({ venue }) => namesVenue(message, venue.name, PICKING_LETTERS));
  return (named ?? cheapest ?? offered[place])?.venue.id;
}

/** The curator reads the party from the words, and says it back as "one room for 2 adults, 1 dog". */
function partyIn({ needs: [room = ''] }: Recommendations): Record<'adults' | 'children' | 'dogs', number> {
  const count = (noun: string): number => Number(new RegExp(`(\\d+) ${noun}`).exec(room)?.[1] ?? 0);
  return { adults: count('adult'), children: count('child'), dogs: count('dog') };
}

export async function hotelTask(stage: Stage, wish: Wish, shortlist: Shortlist): Promise<Ending> {
  const { date, endDate, nights, guestName, stay = '' } = wish;
  const checkOut = endDate ?? (date && daysAfter(date, nights ?? 1));
  const dates = date && checkOut ? { checkIn: date, checkOut } : undefined;
  // Each date was taken out for a comma, which leaves "by the sea for ,".
  const intent = stay
    .replace(/( (for|from|on))?( ?,)+/g, ',')
    .replace(/(?<=.),$/, '')
    .slice(-LIMITS.assistantMessageLength);
  const input = { intent, ...(dates && { constraints: { dates } }) };
  if (!shortlist.answer || shortlist.asked !== JSON.stringify(input)) {
    shortlist.answer = await callFor(stage, 'recommend', input);
    shortlist.asked = JSON.stringify(input);
  }
  const { recommendations, message } = shortlist.answer;
  if (recommendations.length === 0) return { text: message ?? 'The curator found nothing that fits.' };

  const chosen = recommendations.find(({ venue }) => venue.id === wish.venueId || venue.name === wish.venueName);
  if (!chosen) {
    const needs = shortlist.answer.needs.join('; ');
    const misfit =
      (wish.venueId ?? wish.venueName) ? `${wish.venueName ?? 'That one'} has nothing that fits (${needs}). ` : '';
    return {
      text: `${misfit}Which of these shall I book? Or tell me more.`,
      asked: 'venueId',
      replies: [...recommendations.map(({ venue }) => venue.name), 'No thanks'],
    };
  }
  const { id: venueId, name } = chosen.venue;
  if (!dates) {
    return {
      text: `When do you arrive at ${name}${nights ? '' : ', and for how many nights'}?`,
      asked: 'date',
      replies: nights ? ['Tomorrow', 'Next Friday'] : ['This weekend', 'Tomorrow for 2 nights'],
    };
  }
  if (!guestName) return { text: 'What name should the room be under?', asked: 'guestName' };

  const { rates } = await callFor(stage, 'get-rates', { venueId, dates, party: partyIn(shortlist.answer) });
  const [rate] = rates
    .filter(({ unitId }) => chosen.unitIds.includes(unitId))
    .sort((a, b) => a.totalMinor - b.totalMinor);
  if (!rate) return { text: `${name} has no suitable room free then. Which other dates would do?`, asked: 'date' };

  const when = `${formatWeekday(dates.checkIn)} to ${formatWeekday(dates.checkOut)}`;
  const price = formatMoney(rate.totalMinor, rate.currency);
  stage.say(`${rate.name}, ${when}, costs ${price}. I hold no money, so I am asking your wallet for it.`);
  const { quoteId } = rate;
  await callFor(stage, 'book', { venueId, quoteId, guestName, mandateJws: await mandateFor(stage, quoteId) });
  return { text: `Your stay at ${name} is booked, for ${price}.` };
}
