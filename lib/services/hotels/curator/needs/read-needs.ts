import { plain } from '@/lib/services/hotels/curator/vocabulary';
import type { Dates, Party } from '@/lib/services/hotels/stays/request';
import { needsStepFree } from './access';
import { type Budget, readBudget } from './budget';
import { readDates, readNights } from './dates';
import { ANIMAL, INSEPARABLE, LEFT_BEHIND, SHUNNED } from './negation';
import { readOtherPet, readParty } from './party';
import { CHILD, has, withDigits } from './phrases';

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

/** Reads the hard needs in an intent. `wishes` is what is left to rank by, without the things that it rules out. */
export function readNeeds(intent: string, today: string): { needs: Needs; wishes: string } {
  const whole = withDigits(plain(intent).replace(/\s+/g, ' '));
  const present = whole.replace(INSEPARABLE, 'with').replace(LEFT_BEHIND, ' ');
  const aversions = present.match(SHUNNED)?.join(' ') ?? '';
  const wishes = present.replace(SHUNNED, ' ');
  const party = readParty(wishes);

  const needs = {
    party,
    dogFree: party.dogs === 0 && has(aversions, ANIMAL),
    otherPet: readOtherPet(wishes),
    stepFree: needsStepFree(whole),
    adultsOnly: party.children === 0 && (has(aversions, CHILD) || has(whole, 'adults?[ -]only')),
    ...readBudget(whole),
    nights: readNights(whole),
    dates: readDates(whole, today),
  };
  return { needs, wishes };
}
