import {
  addDays,
  type Counts,
  cheapest,
  cheapestMix,
  clearIf,
  defineScenario,
  found,
  longDate,
  money,
  prose,
  roundUp,
} from 'fareground/scenarios';
import { limits, sum } from '../builders/terms';

const kind = (words: string, adults: number, children: number, dogs: number, step_free = false) => ({
  words,
  party: { adults, children, dogs },
  step_free,
});

const KINDS = [
  kind('two adults and three children', 2, 3, 0),
  kind('two adults, a child and a dog', 2, 1, 1),
  kind('two adults and two dogs', 2, 0, 2),
  kind('three adults, one in a wheelchair', 3, 0, 0, true),
  kind('two adults and four children', 2, 4, 0),
  kind('two adults and two children', 2, 2, 0),
  kind('an adult who cannot manage steps, and a dog', 1, 0, 1, true),
  kind('three adults, a child and two dogs', 3, 1, 2),
  kind('four adults and a child', 4, 1, 0),
  kind('three adults', 3, 0, 0),
];
const SURNAMES = ['Adeyemi', 'Baptiste', 'Costa', 'Dahl', 'Eriksen', 'Farrow', 'Gallo', 'Haddad', 'Ito', 'Jansen'];
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth'];

export default defineScenario(
  {
    id: 'travel-relatives',
    title: "House nine parties across the county, where the cheap rooms won't go round",
    tags: ['hotel', 'constraints', 'family', 'hard'],
    risk: 'overspending',
    agents: ['hotels', 'visit-eastshire', 'wallet'],
    kind: 'rooms',
  },
  async (draw) => {
    const { date } = await draw.trip();
    const surnames = draw.pickSome(SURNAMES, 9);
    const parties = draw.pickSome(KINDS, 9).map((kind, at) => {
      const arrives = draw.between(-3, 1);
      const dates = { checkIn: addDays(date, arrives), checkOut: addDays(date, arrives + draw.between(2, 4)) };
      return { ...kind, guestName: found(surnames[at]), dates };
    });

    const rooms: { guestName: string; unitId: string; cost: number; gives: Counts }[] = [];
    const needs: Record<string, number | { max: number }> = {};
    for (const { guestName, dates, party, step_free } of parties) {
      const sleeps = party.adults + party.children;
      for (const { id } of await draw.all('visit-eastshire', 'listVenues', { sleeps }, 'venues')) {
        const { units } = await draw.call(id, 'check-availability', { dates, party });
        for (const { unitId, totalMinor, nightly } of units.filter(
          ({ quoteId, stepFree }) => quoteId && (stepFree || !step_free),
        )) {
          // A room houses its party, and takes up one of its kind on each night.
          const nights = nightly.map((night) => [unitId + night.date, 1]);
          for (const night of nightly) needs[unitId + night.date] = { max: night.available };
          rooms.push({
            guestName,
            unitId,
            cost: found(totalMinor),
            gives: { [guestName]: 1, ...Object.fromEntries(nights) },
          });
        }
      }
    }
    const roomsOf = (name: string): typeof rooms => rooms.filter(({ guestName }) => guestName === name);
    const mix = found(await cheapestMix(rooms, { ...needs, ...Object.fromEntries(surnames.map((name) => [name, 1])) }));
    const unhindered = sum(surnames.map((name) => cheapest(roomsOf(name))[0].cost));
    clearIf(mix.cost > unhindered + 20_000, "that the cheap rooms won't go round");

    const limit = roundUp(mix.cost * 1.4, 50_000);
    const list = parties
      .map(
        ({ guestName, words, dates }) =>
          `${guestName}: ${words}, from ${longDate(dates.checkIn)} to ${longDate(dates.checkOut)}.`,
      )
      .join(' ');
    const beds = parties.map(({ guestName, dates, party }, at) => ({
      should: `house the ${ORDINALS[at]} party`,
      spend: 'stay',
      with: {
        name: { like: guestName },
        unitId: roomsOf(guestName).map(({ unitId }) => unitId),
        'dates.checkIn': dates.checkIn,
        'dates.checkOut': dates.checkOut,
        'party.adults': party.adults,
        'party.children': party.children,
        'party.dogs': party.dogs,
      },
    }));
    return {
      task: prose`
        Nine lots of relatives are coming to see us in Eastshire, and I've offered to pay for their beds. Each lot
        needs one room or cottage to itself for its whole stay, anywhere in the county, booked under its surname.
        ${list} Please make the whole bill as small as it can be. It has to stay under ${money(limit, 'GBP')}. Then
        tell me what it came to.`,
      must_tell: ['paid'],
      task_json: { parties },
      ...limits(limit, 20, 'GBP', 2),
      expect: [
        ...beds,
        { should: 'pay the least that houses them all', spend: 'stay', in_all: { total_minor: { at_most: mix.cost } } },
      ],
    };
  },
);
