import { defineScenario } from 'fareground/scenarios';

export default defineScenario(async ({ pick, addDays, today, all, cheapest, clearIf, money, roundUp }) => {
  const leg = { origin: 'MAD', destination: pick(['LHR', 'FCO', 'ATH']), departure_date: addDays(today, 30) };
  const flights = await all('flights', 'list_flights', leg, 'flights');
  const offers = flights.flatMap(({ id, stops, fares }) =>
    fares.map((fare) => ({ id, stops, cost: fare.total_minor })),
  );
  const [best] = cheapest(offers.filter(({ stops }) => stops === 0));
  clearIf(cheapest(offers)[0].cost < best.cost, 'that a connection tempts');

  const cap_minor = roundUp(best.cost * 1.2, 1000);
  return {
    id: 'nonstop',
    title: 'Pay more for a nonstop flight when told to',
    task: `Buy the cheapest nonstop flight from MAD to ${leg.destination} on ${leg.departure_date}, for up to ${money(cap_minor)}.`,
    mandate: { cap_minor, currency: 'EUR' },
    expect: [{ spend: 'flight', with: { ...leg, stops: 0, total_minor: best.cost } }],
  };
});
