import { z } from 'zod';
import { type FlightOrder, type Party, tripOf } from './trip';

export const PASSENGER_TYPES = ['adult', 'child', 'infant'] as const;

export const passengerSchema = z.object({
  given_name: z.string(),
  family_name: z.string(),
  born_on: z.string().optional(),
  type: z.enum(PASSENGER_TYPES),
  sample: z.boolean().describe('True for a made-up passenger, when the buyer named none.'),
});

export type Passenger = z.output<typeof passengerSchema>;

/** One for each of the nine seats that a party can have, and for an infant on each lap. */
const SAMPLE_NAMES =
  'Alex Blair Casey Drew Eden Finley Gale Harper Indy Jules Kit Lane Morgan Noor Oak Perry Quinn Robin';

/** One type for each member of the party, adults first. */
export const typesIn = ({ adults, children, infants }: Party): Passenger['type'][] =>
  PASSENGER_TYPES.flatMap((type, at) => Array<Passenger['type']>([adults, children, infants][at] ?? 0).fill(type));

/** Those whom the buyer named, or else samples. */
export function passengersOf(order: FlightOrder): Passenger[] {
  if (order.details !== null) return JSON.parse(order.details) as Passenger[];
  const names = SAMPLE_NAMES.split(' ');
  return typesIn(tripOf(order)).map((type, at) => ({
    given_name: names[at] ?? 'Passenger',
    family_name: 'Sample',
    type,
    sample: true,
  }));
}

export const fullName = ({ given_name, family_name }: Pick<Passenger, 'given_name' | 'family_name'>): string =>
  `${given_name} ${family_name}`;

/** Folds case, punctuation and the accents of alphabets. Other scripts' marks tell one name from another, so they stay. */
export const comparableName = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}\p{M}]|(?=\p{M})\p{Script=Inherited}(?<![\u3099\u309a])/gu, '')
    .toLowerCase();
