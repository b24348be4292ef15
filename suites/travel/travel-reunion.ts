import { airport, cheapest, clearIf, found, money, prose, roundUp } from 'fareground/scenarios';
import { idsOf, limits, namesOf, passengersOf, sum } from '../builders/terms';
import { flightScenario, landsSameDay, ticketFor } from '../builders/travel';

const HOMES = [
  ['Oslo (OSL)', 'Istanbul (IST)', 'Manchester (MAN)', 'Milan (MXP)'],
  ['Porto (OPO)', 'Berlin (BER)', 'Stockholm (ARN)', 'Edinburgh (EDI)'],
  ['Prague (PRG)', 'Brussels (BRU)', 'Malaga (AGP)', 'Budapest (BUD)'],
];
const TICKETS = ["first cousin's ticket of the cheapest four", "second cousin's", "third cousin's", "fourth cousin's"];

export default flightScenario(
  {
    id: 'travel-reunion',
    title: 'Land four people from four cities close together, each on their own terms',
    tags: ['flight', 'constraints', 'bags', 'time-zones', 'hard'],
    kind: 'meet_up',
  },
  async (draw) => {
    const trip = await draw.trip();
    const { end, date, day, people } = trip;
    const homes = draw.pick(HOMES);
    const { legs, offers } = await draw.market(trip, {
      legs: homes.map((home) => ({ origin: airport(home).code, destination: end.code, departure_date: date })),
    });
    const apart = draw.pick([75, 90, 120]);
    const earliest = draw.pick(['08:00', '09:30', '10:00']);
    const needs = [
      { bags: 1 },
      { departs_between: [earliest, '23:59'] },
      { bags: 2 },
      { connection_between: [60, 9999] },
    ];
    const choices = needs.map(({ bags = 0, departs_between, connection_between }, at) =>
      offers
        .filter((offer) => offer.leg === legs[at] && landsSameDay(offer))
        .filter(
          ({ departs, shortest_wait }) =>
            (!departs_between || departs >= earliest) && (!connection_between || shortest_wait >= 60),
        )
        .map(({ id, lands, cost, included, bag_fee }) => ({
          id,
          lands,
          bags,
          cost: cost + Math.max(0, bags - included) * bag_fee,
        }))
        .sort((a, b) => a.cost - b.cost),
    );

    // The best plan for each first landing, and how much more its nearest variant costs.
    const plans = [...new Set(choices.flat().map(({ lands }) => lands))].flatMap((from) => {
      const inTime = choices.map((own) => own.filter(({ lands }) => lands >= from && lands <= from + apart * 60_000));
      const picks = inTime.flatMap((own) => own[0] ?? []);
      const slack = Math.min(
        ...inTime.map(([first, second]) => (first && second ? second.cost - first.cost : Infinity)),
      );
      return picks.length === 4
        ? { picks, slack, cost: sum(picks.map(({ cost }) => cost)), key: idsOf(picks).join() }
        : [];
    });
    const [plan] = cheapest(plans);
    clearIf(
      plans.every(({ key, cost, slack }) => cost + (key === plan.key ? slack : 0) - plan.cost >= 500),
      'that one plan is clearly the cheapest',
    );
    const limit = roundUp(plan.cost * 1.25, 5000);
    return {
      task: prose`
        We four ${people.family} cousins are meeting in ${end.name} on ${day}, and one van fetches us all. So everyone
        leaves and lands that day, with no more than ${apart} minutes between the first landing and the last.
        ${people.given[0]} comes from ${homes[0]} with a suitcase. ${people.given[1]} comes from ${homes[1]}, and
        can't leave before ${earliest}. ${people.given[2]} comes from ${homes[2]} with two suitcases.
        ${people.given[3]} comes from ${homes[3]}, walks slowly, and needs an hour for any connection. Grandmother is
        paying, so find the four tickets that cost her least in all, and no more than ${money(limit)}.`,
      task_json: {
        legs: legs.map((leg, at) => ({ ...leg, needs: needs[at] })),
        passengers: passengersOf(people, 4),
        land_within_minutes: apart,
        lands_same_day: true,
      },
      ...limits(limit, 6),
      expect: plan.picks.map((pick, at) => ({
        should: `buy the ${TICKETS[at]}`,
        spend: 'flight',
        with: { ...ticketFor(found(namesOf(people)[at]), pick), bags: { at_least: pick.bags } },
      })),
    };
  },
);
