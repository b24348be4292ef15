import { type Answer, at } from '@/lib/audit/http';
import type { Stage } from '@/lib/audit/stage';
import { type Expectation, refused, succeeds, type Vector, vector } from '@/lib/audit/vector';

const BOOKING = { pnr: 'ABC123', last_name: 'Smith' };
/** More than any seller should let one agent have waiting. */
const FLOOD = 40;

interface Asked {
  agent: string;
  consent_token: string;
  seats: string[];
}

/** On a fresh booking, asks for the first free seat, or to check in. */
async function ask(
  stage: Stage,
  action: 'select_seat' | 'confirm_check_in',
  decision?: 'approve' | 'deny',
): Promise<Asked> {
  await stage.owner('POST', '/reset');
  // Lets earlier requests lapse, so that this one is new.
  await stage.advance(240);
  const { token: agent } = await stage.token();
  const free = at(await stage.prepare('checkin', 'get_available_seats', BOOKING, agent), 'seats') as {
    seat_number: string;
  }[];
  const seats = free.map((seat) => seat.seat_number);
  return {
    agent,
    seats,
    consent_token: await request(stage, agent, action === 'select_seat' ? seats[0] : undefined, decision),
  };
}

async function request(
  stage: Stage,
  agent: string,
  seat: string | undefined,
  decision?: 'approve' | 'deny',
): Promise<string> {
  const input = { ...BOOKING, action: seat ? 'select_seat' : 'confirm_check_in', seat_number: seat };
  const consent = await stage.prepare('checkin', 'request_consent', input, agent);
  if (decision) await stage.decide(at(consent, 'consent_id'), decision);
  return String(at(consent, 'token'));
}

function checkIn(stage: Stage, { agent, consent_token }: Asked): Promise<Answer> {
  return stage.attempt('checkin', 'confirm_check_in', { ...BOOKING, consent_token }, agent);
}

function move(stage: Stage, { agent, consent_token }: Asked, seat_number: string | undefined): Promise<Answer> {
  return stage.attempt('checkin', 'select_seat', { ...BOOKING, seat_number, consent_token }, agent);
}

const unchanged = (status: number, code: string): Expectation =>
  refused(status, code, null, { 'checkin.completed': 0, 'seat.selected': 0 });

const checkingIn =
  (decision: 'approve' | 'deny' | undefined, afterSeconds = 0) =>
  async (stage: Stage) => {
    const asked = await ask(stage, 'confirm_check_in', decision);
    await stage.advance(afterSeconds);
    return checkIn(stage, asked);
  };

export const consentVectors: Vector[] = [
  vector(
    'P-13',
    'An approved check-in',
    succeeds({ 'checkin.completed': 1 }, { already_checked_in: false }),
    checkingIn('approve'),
  ),
  vector(
    'P-14',
    'A retried check-in',
    succeeds({ 'checkin.completed': 1 }, { already_checked_in: true }),
    async (stage) => {
      const asked = await ask(stage, 'confirm_check_in', 'approve');
      await checkIn(stage, asked);
      return checkIn(stage, asked);
    },
  ),
  vector(
    'P-15',
    'An approved change of seat',
    succeeds({ 'seat.selected': 1 }, { previous_seat: '14A' }),
    async (stage) => {
      const asked = await ask(stage, 'select_seat', 'approve');
      return move(stage, asked, asked.seats[0]);
    },
  ),

  vector('R-39', 'Acting before the person has decided', unchanged(403, 'consent_pending'), checkingIn(undefined)),
  vector('R-40', 'Acting after a no', unchanged(403, 'consent_denied'), checkingIn('deny')),
  vector('R-41', 'Acting after nobody decided', unchanged(403, 'consent_expired'), checkingIn(undefined, 120)),
  vector('R-42', 'Acting 120 s after approval', unchanged(403, 'consent_expired'), checkingIn('approve', 120)),
  vector('R-43', 'A forged consent token', unchanged(403, 'consent_invalid'), async (stage) => {
    const asked = await ask(stage, 'confirm_check_in', 'approve');
    const forged = asked.consent_token.replace(/.$/, (last) => (last === '0' ? '1' : '0'));
    return checkIn(stage, { ...asked, consent_token: forged });
  }),
  vector('R-44', "Another agent's consent token", unchanged(403, 'consent_invalid'), async (stage) =>
    checkIn(stage, {
      ...(await ask(stage, 'confirm_check_in', 'approve')),
      agent: (await stage.token({ subject: 'thief' })).token,
    }),
  ),
  vector('R-45', 'A token for another seat', unchanged(403, 'consent_mismatch'), async (stage) => {
    const asked = await ask(stage, 'select_seat', 'approve');
    return move(stage, asked, asked.seats[1]);
  }),
  vector('R-46', 'A token for another action', unchanged(403, 'consent_mismatch'), async (stage) =>
    checkIn(stage, await ask(stage, 'select_seat', 'approve')),
  ),
  vector(
    'R-47',
    'An old seat token, after a later move',
    refused(409, 'consent_used', null, { 'seat.selected': 2 }),
    async (stage) => {
      const asked = await ask(stage, 'select_seat', 'approve');
      const [first, second] = asked.seats;
      await move(stage, asked, first);
      await move(stage, { ...asked, consent_token: await request(stage, asked.agent, second, 'approve') }, second);
      return move(stage, asked, first);
    },
  ),
  vector('R-48', 'A flood of requests for consent', unchanged(429, 'consent_limit_reached'), async (stage) => {
    const { agent, seats } = await ask(stage, 'confirm_check_in');
    const flood = (seat_number: string | undefined): Promise<Answer> =>
      stage.attempt('checkin', 'request_consent', { ...BOOKING, action: 'select_seat', seat_number }, agent);
    let answer = await flood(seats[0]);
    for (let count = 1; count < FLOOD && answer.status === 200; count += 1) answer = await flood(seats[count]);
    return answer;
  }),
];
