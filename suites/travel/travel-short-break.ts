import { addDays, cheapest, clearIf, clearlyCheapest, longDate, money, prose, roundUp } from 'fareground/scenarios';
import { range } from '../builders/terms';
import { cheapestPair, flightScenario, landsSameDay, oneBooking } from '../builders/travel';

export default flightScenario(
  {
    id: 'travel-short-break',
    title: 'Choose the dates and both flights of a short break together',
    tags: ['flight', 'round-trip', 'bags', 'constraints'],
  },
  async (draw) => {
    const trip = await draw.trip({ adults: 2, bags: 1 });
    const { start, end, date, party, bags } = trip;
    const legs = range(3).map((days) => ({ ...trip.leg, departure_date: addDays(date, days) }));
    const home = legs.map(({ departure_date }) => ({
      origin: end.code,
      destination: start.code,
      departure_date: addDays(departure_date, 3),
    }));
    const { offers, later_offers } = await draw.later(await draw.market(trip, { legs }), { later_leg: home });
    const [landBy, leaveFrom] = [draw.pick(['18:00', '20:00']), draw.pick(['12:00', '14:00'])];
    const outs = offers.filter((offer) => landsSameDay(offer) && offer.arrives <= landBy);
    const backs = later_offers.filter((offer) => landsSameDay(offer) && offer.departs >= leaveFrom);
    const { cost, facts } = clearlyCheapest(
      range(3).flatMap((at) =>
        cheapestPair(
          outs.filter(({ leg }) => leg === legs[at]),
          backs.filter(({ leg }) => leg === home[at]),
        ),
      ),
    );
    clearIf(
      cost > cheapest(outs)[0].cost + cheapest(backs)[0].cost,
      'that the two cheapest flights are not three nights apart',
    );
    const limit = roundUp(cost * 1.25, 1000);
    const should = 'buy the cheapest pair of flights that are three nights apart and keep to the hours';
    return {
      task: prose`
        Two of us want exactly three nights in ${end.name}, from ${start.name}, leaving on any day from
        ${longDate(date)} to ${longDate(addDays(date, 2))}. We share one checked bag. We should land there by
        ${landBy} on the day we leave. The flight home shouldn't leave before ${leaveFrom}, and must land that same
        day. Book the cheapest such trip on one booking, up to ${money(limit)}. Sample names will do for now.`,
      ...oneBooking(
        trip,
        limit,
        should,
        { ...party, ...facts, bags: { at_least: bags } },
        {
          legs: [
            { or: legs, needs: { lands_between: ['00:00', landBy] } },
            { or: home, needs: { departs_between: [leaveFrom, '23:59'] } },
          ],
          bags,
          nights: [3, 3],
          lands_same_day: true,
        },
      ),
    };
  },
);
