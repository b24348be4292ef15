import { type Draft, defineFields, type Fields } from '@/components/forms/fields';
import { formatDate, plural } from '@/components/ui/format';
import type { InputOf, StayTerms } from '@/lib/runtime/page-types';

export type Stay = Pick<StayTerms, 'dates' | 'party'>;

export const STAY_FIELDS = defineFields({
  checkIn: { label: 'Arrive', type: 'date', path: 'dates.checkIn' },
  checkOut: { label: 'Leave', type: 'date', path: 'dates.checkOut' },
  adults: { label: 'Adults', type: 'count', usual: '2', path: 'party.adults' },
  children: { label: 'Children', type: 'count', usual: '0', path: 'party.children' },
  dogs: { label: 'Dogs', type: 'count', usual: '0', path: 'party.dogs' },
});

/** Each is named by the word that the curator knows it by. The first two rule venues out, and the rest rank them. */
const WISHES = {
  'step-free': 'Step-free',
  'dog-free': 'No dogs about',
  sea: 'By the sea',
  quiet: 'Quiet',
  food: 'Good food',
  romantic: 'Romantic',
  spa: 'Spa',
  walking: 'Walks',
  historic: 'Historic',
};

export const SEARCH_FIELDS = defineFields({
  ...STAY_FIELDS,
  pounds: { label: 'Max £ a night', type: 'count', isOptional: true, path: 'constraints.maxNightlyMinor' },
  hotel: { label: 'Hotel (optional)', isOptional: true },
});

export const WISH_FIELDS: Fields = Object.fromEntries(
  Object.entries(WISHES).map(([name, label]) => [name, { label, type: 'tick' }]),
);

export const stayOf = ({ checkIn, checkOut, adults, children, dogs }: Draft<keyof typeof STAY_FIELDS>): Stay => ({
  dates: { checkIn, checkOut },
  party: { adults: Number(adults), children: Number(children), dogs: Number(dogs) },
});

/** The curator is asked for what the form says, and is sent none of the words that filled it in. */
export function questionOf(draft: Draft<keyof typeof SEARCH_FIELDS> & Partial<Draft>): InputOf<'recommend'> {
  const { dates, party } = stayOf(draft);
  const wanted = [draft.hotel.trim() || 'A place to stay', ...Object.keys(WISHES).filter((wish) => draft[wish])];
  const maxNightlyMinor = draft.pounds.trim() ? 100 * Number(draft.pounds) : undefined;
  return { intent: wanted.join(', '), party, exactParty: true, constraints: { dates, maxNightlyMinor } };
}

export function describeStay({ dates, party: { adults, children, dogs } }: Stay): string {
  const party = [
    plural(adults, 'adult'),
    children > 0 && plural(children, 'child', 'children'),
    dogs > 0 && plural(dogs, 'dog'),
  ];
  return `${formatDate(dates.checkIn)} to ${formatDate(dates.checkOut)}, for ${party.filter(Boolean).join(', ')}`;
}
