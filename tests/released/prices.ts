import { search } from '../support/flights';
import { frontDesk, march, ROSTE } from '../support/hotels';
import { newSandbox, succeeded } from '../support/sandbox';

const WORLDS = [
  { seed: 1, now: '2031-01-06T09:00:00Z', date: '2031-03-01' },
  { seed: 1, now: '2027-01-04T09:00:00Z', date: '2027-01-04' },
  { seed: 7, now: '2027-01-04T09:00:00Z', date: '2027-03-28' },
];
const TRIPS = ['MAD LHR 1', 'LHR CDG 2', 'JFK LAX 1', 'SYD EDI 3', 'NRT GRU 9', 'BCN PMI 1'];

/** A line for each fare and room rate of some fixed seeds and inputs. */
export async function pricesOf(server) {
  const lines = [];
  for (const { seed, now, date } of WORLDS) {
    const sandbox = await newSandbox(server, { seed, now });
    const { token } = await sandbox.token();
    for (const trip of TRIPS) {
      const [origin, destination, adults] = trip.split(' ');
      const input = { origin, destination, departure_date: date, adults: Number(adults) };
      for (const { basis, total_minor, currency, itinerary } of succeeded(await search(sandbox, token, input))
        .options) {
        const legs = itinerary.segments.map(
          (leg) => `${leg.flight_number} ${leg.origin} ${leg.departs_at} ${leg.destination} ${leg.arrives_at}`,
        );
        lines.push(`seed ${seed} at ${now}, ${trip}: ${basis} ${total_minor} ${currency} ${legs.join(', ')}`);
      }
    }
  }
  const sandbox = await newSandbox(server, { seed: 1 });
  const { token } = await sandbox.token();
  for (const venue of [ROSTE, 'saltings-house']) {
    const stay = { dates: march(4, 7), party: { adults: 2 } };
    for (const { unitId, totalMinor } of succeeded(await frontDesk(sandbox, token, venue).call('get-rates', stay))
      .rates)
      lines.push(`${venue} ${unitId}: ${totalMinor}`);
  }
  return `${lines.join('\n')}\n`;
}
