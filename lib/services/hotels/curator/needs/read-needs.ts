import { invalidRequest } from '@/lib/base/refusal';
import { readDates, stayDates } from '@/lib/base/words/dates';
import { ANIMAL } from '@/lib/base/words/negation';
import { partAversions, readOtherPet, readParty } from '@/lib/base/words/party';
import { anyOf, CHILD, has, NOT, normalised, someWords } from '@/lib/base/words/phrases';
import type { Dates, Party } from '@/lib/services/hotels/stays/request';
import { type Budget, readBudget } from './budget';

const STAIRS = anyOf('stairs', 'steps', 'staircases?');
const HARD = anyOf('problem', 'issue', 'struggle', 'difficult', 'hard', 'impossible', 'painful', 'too much');

function needsStepFree(text: string): boolean {
  return has(
    text,
    'wheel ?chairs?|powerchair|zimmer|walking (?:frame|stick)|rollator|crutches',
    'accessib\\w+|disab\\w+|mobility',
    '(?:step|stair)[ -]?free|level access|roll[ -]in|ground[ -]floor|(?:1|single)[ -](?:level|floor|storey)',
    `(?:no|without|avoid\\w*|trouble|difficulty|struggles?|bad|unable|${NOT}) (?!mind |problem )${someWords(4)}${STAIRS}`,
    `${STAIRS} ${someWords(3)}(?<!no |not a )${HARD}`,
    '(?:needs?|requires?|have|has|with) (?:an? )?(?:lift|elevator)',
  );
}

/** What rules a venue out, as opposed to what ranks it. */
export interface Needs extends Budget {
  party: Party;
  /** No dog may be staying there at all. */
  dogFree: boolean;
  /** An animal that no venue takes. */
  otherPet?: string | undefined;
  stepFree: boolean;
  adultsOnly: boolean;
  /** The length of the stay, when its dates are not known. */
  nights?: number | undefined;
  dates?: Dates | undefined;
}

/** The needs in some words that have had their dates taken out. `wishes` is what is left to rank by. */
export function readUndatedNeeds(text: string): { needs: Needs; wishes: string } {
  const whole = normalised(text);
  const { wishes, aversions } = partAversions(whole);
  const party = readParty(wishes);
  const needs = {
    party,
    dogFree: party.dogs === 0 && has(aversions, ANIMAL),
    otherPet: readOtherPet(wishes),
    stepFree: needsStepFree(whole),
    adultsOnly: party.children === 0 && (has(aversions, CHILD) || has(whole, 'adults?[ -]only')),
    ...readBudget(whole),
    nights: has(whole, 'weekend') ? 2 : undefined,
  };
  return { needs, wishes };
}

/** Reads the hard needs in an intent. Refuses a date or a budget that could only be guessed at. */
export function readNeeds(intent: string, today: string): { needs: Needs; wishes: string; undated: string } {
  const text = intent.replace(/\s+/g, ' ');
  const when = readDates(text, today);
  if (when.problem) {
    throw invalidRequest(
      `intent has the date ${when.problem}.`,
      'Write dates as YYYY-MM-DD, or set constraints.dates.',
    );
  }
  const { needs, wishes } = readUndatedNeeds(when.rest);
  // "£300 for three nights" is a limit on the stay, which only its length shows.
  const { maxNightlyMinor, maxTotalMinor } = readBudget(normalised(text));
  const nights = when.nights ?? needs.nights;
  return {
    needs: { ...needs, maxNightlyMinor, maxTotalMinor, nights, dates: stayDates(when, nights) },
    wishes,
    undated: when.rest,
  };
}
