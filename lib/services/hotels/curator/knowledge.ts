import { formatMoney } from '@/lib/base/money';
import { CURRENCY, REGION, type Venue } from '@/lib/services/hotels/fixtures/venue';
import { CURATOR, lowestRate, takesDogs, VENUES } from '@/lib/services/hotels/fixtures/venues';
import { describePolicy } from '@/lib/services/hotels/stays/pricing';
import { type Fact, topicFacts } from './fact-index';

const REGION_FACTS: Fact[] = [
  {
    text: `${REGION} is a fictional county of salt marsh, fen and orchard on the east coast of England. Its county town is Eastminster.`,
    keywords: 'county region area located capital',
  },
  {
    text: 'Trains run from London to Eastminster in under two hours, and on to Wexcombe-on-Sea. The villages need a car or a bicycle.',
    topic: 'train',
    keywords: 'getting travel transport around bus reach',
  },
  {
    text: 'Late April brings the orchard blossom, July and August the beach weather, and November the geese and the seal pups. Rates are lowest from January to March and in November.',
    keywords: 'time year season month come',
  },
  {
    text: 'Dogs may use every beach all year, except the main beach at Wexcombe from May to September.',
    topic: 'dogs',
    keywords: 'beaches',
  },
  {
    text: 'The coast path runs forty miles from Burnton Market to Skerry Ness, and is flat all the way.',
    topic: 'walking',
  },
  {
    text: 'The county is known for crab, mussels, samphire and pears.',
    topic: 'food',
    keywords: 'local speciality produce famous',
  },
  {
    text: `${CURATOR.name} certifies a venue as verified after an inspection, and as recommended after an unannounced stay. Other venues are only listed. No venue pays it.`,
    keywords: 'certification certified level mean commission',
  },
];

function venueFacts(venue: Venue): Fact[] {
  const pounds = (minor: number): string => formatMoney(minor, CURRENCY);
  const facts: (Fact | false)[] = [
    { text: `${venue.essence} It is in ${venue.town}.`, keywords: `address located ${venue.venueType}` },
    ...topicFacts(venue, venue.strengths),
    ...topicFacts(venue, venue.weaknesses),
    takesDogs(venue)
      ? {
          text: `The fee for a dog is ${pounds(venue.dogFeeMinor ?? 0)} a night.`,
          topic: 'dogs',
          keywords: 'charge cost extra',
        }
      : { text: 'It takes no dogs or other pets.', topic: 'dogs' },
    !venue.units.some((unit) => unit.stepFree) && { text: 'It has no step-free room.', topic: 'access' },
    venue.adultsOnly === true && { text: 'It does not take children.', topic: 'family' },
    { text: `Rooms start at ${pounds(lowestRate(venue))} a night.`, keywords: 'price cost rate expensive' },
    { text: `Cancelling gives ${describePolicy(venue)}`, keywords: 'cancellation policy refund' },
    { text: venue.story.insiderTip, keywords: 'tip advice' },
    { text: venue.story.localContext, keywords: 'village town' },
  ];
  return facts.flatMap((fact) => (fact ? { ...fact, venue } : []));
}

export const knowledge = (): Fact[] => [...REGION_FACTS, ...VENUES.flatMap(venueFacts)];
