import { useRef } from 'react';
import { useDateIn } from '@/components/sandbox/clock';
import type { Address } from '@/components/ui/use-address';
import { DAY_MS } from '@/lib/base/clock';
import { readDates, stayDates } from '@/lib/base/words/dates';
import { statedParty } from '@/lib/base/words/party';
import type { StayDraft } from './stay-fields';

const FIELDS = ['checkIn', 'checkOut', 'adults', 'children', 'dogs'] as const;
/** An empty value would leave the address, and the field would fall back to its default under the person's hands. */
const EMPTIED = '-';

/** What some words say of the stay's fields. A length with no date counts from `checkIn`. */
function statedIn(words: string, today: string, checkIn: string, usualNights: number): Partial<StayDraft> {
  const when = readDates(words.replace(/\s+/g, ' '), today);
  const party = Object.entries(statedParty(when.rest)).map(([name, count]) => [name, String(count)]);
  const isLengthOnly = when.nights !== undefined && !when.date && !Number.isNaN(Date.parse(checkIn));
  const dates = isLengthOnly
    ? { checkOut: stayDates({ ...when, date: checkIn })?.checkOut }
    : stayDates(when, usualNights);
  return { ...Object.fromEntries(party), ...dates };
}

export interface PageStay {
  draft: StayDraft;
  edit(draft: StayDraft): void;
  /** Fills in the fields about which new words say something other than the old ones did. */
  follow(before: string, after: string): void;
}

/** The page's one stay, which lives in the address. Between the words and the fields, whichever changed last holds. */
export function useStay(address: Address): PageStay {
  const today = useDateIn(0);
  const usual: StayDraft = { checkIn: useDateIn(60), checkOut: useDateIn(62), adults: '2', children: '0', dogs: '0' };
  const draft = { ...usual };
  for (const field of FIELDS)
    draft[field] = address.get(field)?.replace(new RegExp(`^${EMPTIED}$`), '') ?? usual[field];
  // What each field held before any words filled it in, for when those words are deleted.
  const unworded = useRef<Partial<StayDraft>>({});

  function edit(next: StayDraft): void {
    const changed = FIELDS.filter((field) => next[field] !== draft[field]);
    for (const field of changed) unworded.current[field] = next[field];
    address.amend(Object.fromEntries(changed.map((field) => [field, next[field] || EMPTIED])));
  }

  function follow(before: string, after: string): void {
    const own = { ...usual, ...unworded.current };
    const nights = Math.max(1, Math.round((Date.parse(own.checkOut) - Date.parse(own.checkIn)) / DAY_MS) || 1);
    const [was, is] = [before, after].map((words) => statedIn(words, today, draft.checkIn, nights));
    const changed = FIELDS.filter((field) => was?.[field] !== is?.[field]);
    address.amend(Object.fromEntries(changed.map((field) => [field, is?.[field] ?? unworded.current[field]])));
  }

  return { draft, edit, follow };
}
