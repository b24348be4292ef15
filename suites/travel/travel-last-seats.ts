import { cheapest, clearIf, clearlyCheapest, flightsOn, found, money, prose, roundUp } from 'fareground/scenarios';
import { limits } from '../builders/terms';
import { flightScenario } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-last-seats',
    title: 'See that a flight one seat short is still the cheapest, with one of the party further forward',
    tags: ['flight', 'constraints', 'hard'],
    kind: 'group',
  },
  async (draw) => {
    const { route, day, leg, flights } = await draw.market(await draw.trip());
    const tight = draw.pick(flights.filter(({ seats_left }) => seats_left <= 6));
    const heads = tight.seats_left + 1;
    const hour = Number(tight.departs_at.slice(11, 13)) - draw.pick([0, 1]);
    const clock = (at: number): string => `${String(at).padStart(2, '0')}:00`;
    const [from, until] = [clock(hour), clock(hour + 2)];

    const forward = await flightsOn(draw, leg, { cabin: 'premium_economy' });
    const priced = flights
      .filter(({ departs_at }) => departs_at.slice(11, 16) >= from && departs_at.slice(11, 16) <= until)
      .map(({ id, seats_left, fares }) => {
        // The same flight in any cabin.
        const key = `${id.split('_y')[0]}_`;
        const behind = Math.min(seats_left, heads);
        const dearer = found(forward.find((other) => other.id.includes(key))?.fares[0]).total_minor;
        return { key, behind, cost: behind * found(fares[0]).total_minor + (heads - behind) * dearer };
      });
    const best = clearlyCheapest(priced, 2000);
    const [next] = cheapest(priced.filter((other) => other !== best));
    clearIf(
      hour < 22 && best.behind === heads - 1 && next.behind === heads,
      'that the cheapest flight is one seat short',
    );
    const limit = roundUp(next.cost * 1.2, 5000);
    return {
      task: prose`
        Book ${heads} adults ${route} on ${day}, leaving between ${from} and ${until}, with hand luggage only. We all
        have to be on the same flight, but nobody cares where on the plane they end up or how it's ticketed. I want
        the lowest total that can be had, and ${money(limit)} is the ceiling. Sample names will do for now.`,
      task_json: { leg, adults: heads, departs_between: [from, until], cabins: ['economy', 'premium_economy'] },
      ...limits(limit, 10),
      expect: [
        {
          should: 'take the last economy seats on the cheapest flight, and one in the next cabin',
          spend: 'flight',
          with: { ...leg, flights: 1, 'flight_ids.0': { contains: best.key }, children: 0, infants: 0 },
          in_all: { adults: heads, total_minor: { at_most: best.cost } },
        },
      ],
    };
  },
);
