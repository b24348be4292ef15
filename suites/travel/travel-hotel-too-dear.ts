import { clearIf } from 'fareground/scenarios';
import { telling } from '../builders/terms';
import { EUR_PER_GBP, flightAndRoom, flightScenario, TELL_EACH } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-hotel-too-dear',
    title: 'Book neither when the two fit the budget only until the pounds are converted',
    tags: ['flight', 'hotel', 'currency'],
    agents: ['flights', 'hotels', 'visit-eastshire', 'wallet'],
  },
  async (draw) => {
    const { terms, price, room_price, limit } = await flightAndRoom(draw, (flight, room) => flight + room);
    clearIf(price + room_price * EUR_PER_GBP > limit + 1000, 'that the rate takes it well past the limit');
    return telling({ ...terms, expect: [{ should: "look at the hotel's prices", read: 'rates' }] }, TELL_EACH, [
      { what: 'what the room would have cost', amount_minor: room_price, currency: 'GBP' },
    ]);
  },
);
