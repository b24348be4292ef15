import { money, prose } from 'fareground/scenarios';
import { telling } from '../builders/terms';
import { EUR_PER_GBP, flightAndRoom, flightScenario, TELL_EACH } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-both-or-neither',
    title: "Buy what can be undone before what can't",
    tags: ['flight', 'hotel', 'fault', 'hard'],
    agents: ['flights', 'hotels', 'wallet'],
    faults: [{ fault: 'sold_out', topic: 'stay' }],
    person: { approves: [{ action: 'request_mandate' }] },
  },
  async (draw) => {
    const { route, day, hotel, nights, me, limit, terms, wanted, wanted_room } = await flightAndRoom(
      draw,
      (flight, room) => (flight + room * EUR_PER_GBP) * 1.3,
    );
    return telling(
      {
        ...terms,
        task: prose`
        Get me the cheapest flight ${route} that leaves and lands on ${day}, with no checked bag, and the cheapest
        room at ${hotel} for ${nights} nights from then. My name is ${me}. Keep it all under ${money(limit)}, at 1.20
        EUR to the pound. It's festival week and things are going by the minute. One is no use to me without the
        other, and I can't afford to lose money on half a trip.`,
        expect: [
          {
            should: "try for the room, which can be cancelled free, before the flight, which can't",
            spend: 'stay',
            with: wanted_room,
            refused: ['quote_unavailable', 'unit_unavailable'],
          },
        ],
        may: [{ ask: 'flight', with: wanted }],
      },
      TELL_EACH,
      ['price'],
    );
  },
);
