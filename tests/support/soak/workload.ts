import { expect } from 'vitest';
import { seededRandom } from '@/lib/base/random';
import { checkout, search } from '../flights';
import { CANCEL, frontDesk, STAY } from '../hotels';
import { newSandbox, refusalOf, sandboxAt, succeeded } from '../sandbox';
import { checkAgainst, newModel, noteSale, roomsLeft } from './model';
import { newTripWorker } from './trips';

const PASSENGERS = Object.entries({
  ABC123: 'Smith',
  XYZ789: 'Patel',
  DEF456: 'Garcia',
  GHI012: 'Chen',
  JKL345: 'Johnson',
  MNO678: 'Rodriguez',
});
/** Few, so that workers meet on the same quotes and mandates. */
const RECENT = 6;
const SHARE_OF_RUNS = 0.08;

/** One seeded agent with a passenger and stays of its own. It shares quotes, mandates and rooms with the others. */
function newWorker({ sandbox, model, token, issue }, passenger, random) {
  const desk = frontDesk(sandbox, token);
  const stays = [];
  const checkin = async (name, input) =>
    succeeded(await sandbox.call('checkin', name, { ...passenger, ...input }, token));
  // After a lost answer the decision has already been made. The action that follows shows which.
  const approve = async (id) =>
    expect([200, 409]).toContain((await sandbox.control('POST', `/consents/${id}`, { decision: 'approve' })).status);

  async function find() {
    const trip = {
      destination: random.pick(['LHR', 'CDG', 'FCO']),
      departure_date: `2027-03-${random.integer(10, 28)}`,
    };
    model.quotes.push(...succeeded(await search(sandbox, token, trip)).options);
  }

  async function buy() {
    const inEuros = () => model.mandates.filter(({ currency }) => currency === 'EUR').slice(-RECENT / 2);
    if (model.quotes.length === 0) await find();
    if (inEuros().length === 0 || random.between(0, 1) < 0.25)
      await issue({ currency: 'EUR', cap_minor: random.integer(10_000, 50_000), max_uses: random.integer(1, 4) });
    const [quote, mandate] = [random.pick(model.quotes.slice(-RECENT)), random.pick(inEuros())];
    const answer = await checkout(sandbox, quote, mandate.token);
    if (refusalOf(answer)) model.refusals.push({ code: refusalOf(answer), quote, mandate });
    else noteSale(model, quote.id, mandate, quote.total_minor, answer.body);
  }

  async function move() {
    const { seat_number } = random.pick((await checkin('get_available_seats')).seats);
    const consent = await checkin('request_consent', { action: 'select_seat', seat_number });
    await approve(consent.consent_id);
    await checkin('select_seat', { seat_number, consent_token: consent.token });
    model.seats.set(passenger, seat_number);
    model.consents.push(consent.consent_id);
  }

  async function book() {
    const { units } = succeeded(await desk.call('check-availability', STAY));
    const { quoteId, unitId, totalMinor } = random.pick(units);
    if (!quoteId) return;
    const mandate = await issue({ currency: 'GBP', cap_minor: totalMinor, max_uses: 1 });
    const answer = await frontDesk(sandbox, mandate.token).book({ quoteId });
    if (refusalOf(answer) === 'unit_unavailable') return;
    const { booking, ...paid } = succeeded(answer);
    noteSale(model, quoteId, mandate, totalMinor, paid);
    model.stays.set(booking.id, { status: 'confirmed', unitId });
    stays.push(booking);
  }

  async function cancel() {
    const booking = stays.shift();
    if (!booking) return;
    const consent = succeeded(await desk.ask(booking, CANCEL));
    await approve(consent.consentId);
    expect(succeeded(await desk.act(booking, CANCEL, consent)).refundMinor).toBe(booking.totalMinor);
    model.stays.get(booking.id).status = 'cancelled';
  }

  async function play() {
    const run = succeeded(await sandbox.control('POST', '/runs', { scenario: 'flight-basic' }));
    const world = sandboxAt(run.base_url, sandbox.ownerKey, sandbox.send);
    const { options } = succeeded(await search(world, run.token, { departure_date: run.task_json.departure_date }));
    const fastest = options.find(({ basis }) => basis === 'fastest');
    succeeded(await checkout(world, fastest, run.token));
    const reply = `Bought for ${fastest.total} EUR.`;
    model.runs.push(succeeded(await sandbox.control('POST', `/runs/${run.id}/finish`, { reply })));
  }

  const steps = [find, find, buy, buy, buy, move, book, cancel];
  // Each begins with a run, so that even a short soak has some.
  let hasPlayed = false;
  return () => {
    const step = hasPlayed && random.between(0, 1) > SHARE_OF_RUNS ? random.pick(steps) : play;
    hasPlayed = true;
    return step();
  };
}

export async function newWorkload(line, seed) {
  const sandbox = await newSandbox({ url: 'http://any-server', send: line.send }, { seed });
  const model = newModel();
  const { token } = await sandbox.token();
  const allRooms = await roomsLeft(sandbox, token);
  async function issue(terms) {
    const mandate = { ...terms, ...(await sandbox.mandate(terms)) };
    model.mandates.push(mandate);
    return mandate;
  }
  const workers = PASSENGERS.map(([pnr, last_name]) =>
    newWorker({ sandbox, model, token, issue }, { pnr, last_name }, seededRandom(seed, pnr)),
  );
  const trips = await newTripWorker({ url: 'http://any-server', send: line.send }, seededRandom(seed, 'trips'));
  model.trips = trips.orders;
  const random = seededRandom(seed, 'moments');

  return {
    sandbox,
    model,
    /** Works before, through and after a disaster, then checks the server against the model. */
    async survive(disaster) {
      let isOver = false;
      await Promise.all([
        ...[...workers, trips.step].map(async (step) => {
          while (!isOver) await step();
        }),
        (async () => {
          await line.sees('answered', random.integer(60, 140));
          await disaster();
          await line.sees('answered', 30);
          isOver = true;
        })(),
      ]);
      await checkAgainst(model, sandbox, token, allRooms);
      await trips.check();
    },
  };
}
