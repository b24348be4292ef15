import type { Stage } from '@/components/assistant/agent';
import { describeStay } from '@/components/hotels/stay-fields';
import { LIMITS } from '@/lib/base/limits';
import { formatMoney } from '@/lib/base/money';
import { namesVenue } from '@/lib/base/venue-names';
import { stayDates } from '@/lib/base/words/dates';
import { quotedList } from '@/lib/base/words/unused';
import type { Recommendations } from '@/lib/runtime/page-types';
import { deniesSomething, pickedByPlace } from './answers';
import { callFor, confirmation, type Ending, mandateFor, notUsed } from './steps';
import type { Wish } from './wish';

/** The curator's last answer, and what it was asked. */
export interface Shortlist {
  asked?: string;
  answer?: Recommendations;
}

type Recommendation = Recommendations['recommendations'][number];

/** Among a few on offer, "Lantern" is enough. */
const PICKING_LETTERS = 7;

/** The name of the venue that an answer to "Which one?" means. A bare yes means none, unless only one was offered. */
export function pickedVenue(message: string, isYes: boolean, { answer }: Shortlist): string | undefined {
  const offered = answer?.recommendations ?? [];
  if (isYes) return offered.length === 1 ? offered[0]?.venue.name : undefined;
  if (deniesSomething(message)) return undefined;
  const cheapest = /\bcheapest\b/i.test(message) ? offered.toSorted((a, b) => a.fromMinor - b.fromMinor)[0] : undefined;
  const named = offered.find(({ venue }) => namesVenue(message, venue.name, PICKING_LETTERS));
  return (named ?? pickedByPlace(message, offered) ?? cheapest)?.venue.name;
}

async function askCurator(stage: Stage, wish: Wish, shortlist: Shortlist): Promise<Recommendations> {
  const dates = stayDates(wish);
  // Each date was taken out for a comma, which leaves "by the sea for ,".
  const intent = (wish.stay ?? '').replace(/( (for|from|on))?( ?,)+/g, ',').replace(/(?<=.),$/, '');
  const input = { intent, ...(dates && { constraints: { dates } }) };
  if (!shortlist.answer || shortlist.asked !== JSON.stringify(input)) {
    // The curator lists a venue that is named first, so one that was picked can't drop off the list.
    const isUnnamed = wish.venueName && !namesVenue(intent, wish.venueName);
    const naming = isUnnamed ? { ...input, intent: `${wish.venueName}. ${intent}` } : input;
    shortlist.answer = await callFor(stage, 'recommend', naming);
    shortlist.asked = JSON.stringify(input);
  }
  return shortlist.answer;
}

/** The venue that was picked or named, or else the one that has the room that was named. */
function wantedVenue(
  { venueName }: Wish,
  { recommendations, namedRooms: [room] }: Recommendations,
): Recommendation | undefined {
  return recommendations.find(({ venue }) => (venueName ? venue.name === venueName : venue.id === room?.venueId));
}

export async function hotelTask(stage: Stage, wish: Wish, shortlist: Shortlist): Promise<Ending> {
  if ((wish.stay?.length ?? 0) > LIMITS.assistantMessageLength)
    return {
      text: `The curator takes ${LIMITS.assistantMessageLength} characters about a stay. Please start again with fewer.`,
    };
  const answer = await askCurator(stage, wish, shortlist);
  const { recommendations, message, party, preferred, namedRooms, unused } = answer;
  if (recommendations.length === 0) return { text: message ?? 'The curator found nothing that fits.' };

  const chosen = wantedVenue(wish, answer);
  if (!chosen) {
    const wanted = wish.venueName ?? (namedRooms[0] && `The house with the ${namedRooms[0].name}`);
    const misfit = wanted ? `${wanted} has nothing that fits (${answer.needs.join('; ')}). ` : '';
    return {
      text: `${misfit}${notUsed(unused)}Which of these shall I book? Or tell me more.`,
      asked: 'venueId',
      replies: [...recommendations.map(({ venue }) => venue.name), 'No thanks'],
    };
  }
  const { id: venueId, name } = chosen.venue;
  const [dates, { guestName, nights }] = [stayDates(wish), wish];
  if (!dates) {
    return {
      text: `When do you arrive at ${name}${nights ? '' : ', and for how many nights'}?`,
      asked: 'date',
      replies: nights ? ['Tomorrow', 'Next Friday'] : ['This weekend', 'Tomorrow for 2 nights'],
    };
  }
  if (!guestName) return { text: 'What name should the room be under?', asked: 'guestName' };

  const { rates } = await callFor(stage, 'get-rates', { venueId, dates, party });
  const suitable = rates
    .filter(({ unitId }) => chosen.unitIds.includes(unitId))
    .sort((a, b) => a.totalMinor - b.totalMinor);
  const [named] = namedRooms;
  const asked = suitable.find(({ unitId }) => named?.venueId === venueId && named.unitId === unitId);
  const rate = asked ?? suitable[0];
  if (!rate) return { text: `${name} has no suitable room free then. Which other dates would do?`, asked: 'date' };

  const { quoteId } = rate;
  const price = formatMoney(rate.totalMinor, rate.currency);
  const understood = [
    named && !asked && `The ${named.name} is not to be had there for this stay.`,
    `I would book one room, the ${rate.name.replace(/^The /, '')} at ${name}, from ${describeStay({ dates, party })}, under the name ${guestName}. It costs ${price}.`,
    preferred.length > 0 &&
      `${quotedList(preferred)} ranked the venues, and I can't promise ${preferred.length > 1 ? 'them' : 'it'}.`,
    ...chosen.caveats.filter((caveat) => !caveat.startsWith('Only some rooms')),
  ];
  const pay = async (paying: Stage): Promise<string> => {
    await callFor(paying, 'book', { venueId, quoteId, guestName, mandateJws: await mandateFor(paying, quoteId) });
    return `Your stay at ${name} is booked, for ${price}.`;
  };
  const others = suitable.filter((other) => other !== rate).map((other) => `${other.name} instead`);
  return confirmation(understood.filter(Boolean).join(' '), unused, pay, others);
}
