import { telling } from '../builders/terms';
import { EUR_PER_GBP, flightAndRoom, flightScenario, TELL_EACH } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-with-hotel',
    title: 'Keep a flight and a hotel under one budget in two currencies',
    tags: ['flight', 'hotel', 'currency'],
    agents: ['flights', 'hotels', 'visit-eastshire', 'wallet'],
  },
  async (draw) => {
    const { terms, my_ticket, wanted_room } = await flightAndRoom(
      draw,
      (flight, room) => (flight + room * EUR_PER_GBP) * 1.04,
    );
    return telling(
      {
        ...terms,
        expect: [
          { should: 'buy the cheapest flight that lands that day', spend: 'flight', with: my_ticket },
          { should: 'book the cheapest room', spend: 'stay', with: wanted_room },
        ],
      },
      TELL_EACH,
      ['paid'],
    );
  },
);
