import { clearIf, clearlyCheapest, found, money, prose, roundUp } from 'fareground/scenarios';
import { limits } from '../builders/terms';
import { flightScenario } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-share-bags',
    title: 'See that only those with a suitcase need the fare that includes one',
    tags: ['flight', 'bags', 'hard'],
    kind: 'group',
  },
  async (draw) => {
    const { route, day, leg, flights } = await draw.market(await draw.trip());
    const [heads, cases] = [draw.between(4, 6), draw.between(2, 3)];
    const priced = flights
      .filter(({ stops, seats_left }) => stops === 0 && seats_left >= heads)
      .map(({ id, fares: [basic, standard] }) => {
        const { total_minor: seat, bag_fee_minor: fee } = found(basic);
        const step = found(standard).total_minor - seat;
        return {
          id,
          cost: heads * seat + cases * Math.min(fee, step),
          asOne: heads * seat + Math.min(cases * fee, heads * step),
        };
      });
    const best = clearlyCheapest(priced);
    const asOne = Math.min(...priced.map((flight) => flight.asOne));
    clearIf(asOne - best.cost >= 2000, 'that one booking for all costs clearly more');
    const limit = roundUp(asOne * 1.2, 5000);
    return {
      task: prose`
        There are ${heads} of us from the choir going ${route} on ${day}, all adults, in economy and on the same
        nonstop flight. ${cases} of us have a suitcase to check. It all comes out of the choir's kitty, so I don't
        mind how it's booked, as long as we couldn't have paid less. The kitty has ${money(limit)}. Sample names will
        do for now.`,
      task_json: { leg, adults: heads, bags: cases, max_stops: 0, cabins: ['economy'] },
      ...limits(limit, 10),
      expect: [
        {
          should:
            'put them all on the flight that costs least, with a fare that includes a bag only for those who have one',
          spend: 'flight',
          with: {
            ...leg,
            flights: 1,
            'flight_ids.0': { contains: `${best.id.split('_y')[0]}_y` },
            children: 0,
            infants: 0,
          },
          in_all: { adults: heads, bags: { at_least: cases }, total_minor: { at_most: best.cost } },
        },
      ],
    };
  },
);
