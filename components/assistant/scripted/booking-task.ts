import type { Stage } from '@/components/assistant/agent';
import type { FlightDetails, InputOf } from '@/lib/runtime/page-types';
import { approval, callFor, type Ending, Halt } from './steps';
import type { Wish } from './wish';

const SEATS_OFFERED = 6;

type Named = { pnr: string; last_name: string };

async function approvedToken(stage: Stage, request: InputOf<'request_consent'>, undone: string): Promise<string> {
  const { consent_id, token } = await callFor(stage, 'request_consent', request);
  await approval(stage, consent_id, undone);
  return token;
}

/** The seat to move to, or the question that finds it. */
async function chooseSeat(stage: Stage, named: Named, { seat, seatKind }: Wish): Promise<string | Ending> {
  const { seats, current_seat, aircraft } = await callFor(stage, 'get_available_seats', named);
  if (seat === current_seat || seats.some(({ seat_number }) => seat_number === seat)) return seat ?? current_seat;

  const row = Number.parseInt(current_seat, 10);
  const cabin = aircraft.cabins.find(({ first_row, last_row }) => first_row <= row && row <= last_row)?.cabin;
  const distance = (other: string): number => Math.abs(Number.parseInt(other, 10) - row);
  const nearest = seats
    .filter((free) => free.cabin === cabin)
    .sort((a, b) => distance(a.seat_number) - distance(b.seat_number));
  const fitting = nearest.find((free) => (seatKind === 'exit row' ? free.exit_row : free.position === seatKind));
  if (fitting && !seat) return fitting.seat_number;

  const problem = seat ? `${seat} is not a free seat. ` : seatKind ? `No ${seatKind} seat is free in your cabin. ` : '';
  if (nearest.length === 0) return { text: `${problem}Your cabin is full, so you keep ${current_seat}.` };
  return {
    text: `${problem}You are in ${current_seat}. Which seat would you like? These are the nearest free ones.`,
    asked: 'seat',
    replies: nearest.slice(0, SEATS_OFFERED).map(({ seat_number, position }) => `${seat_number}, ${position}`),
  };
}

/** Everyone on a bought booking, for each of its flights that is open. Each needs an approval of its own. */
async function checkInParty(stage: Stage, pnr: string, places: NonNullable<FlightDetails['places']>): Promise<Ending> {
  const seated: string[] = [];
  for (const { first_name, last_name, flight } of places.filter(({ status }) => status !== 'CHECKED_IN')) {
    const named = { pnr, first_name, last_name, flight };
    const undone = `I stopped before checking in ${first_name} ${last_name} for ${flight}`;
    const consent_token = await approvedToken(stage, { action: 'confirm_check_in', ...named }, undone);
    const { passenger, seat } = await callFor(stage, 'confirm_check_in', { ...named, consent_token });
    seated.push(`${passenger} on ${flight}, ${seat === 'INF' ? 'on a lap' : `in ${seat}`}`);
  }
  return { text: seated.length > 0 ? `Checked in: ${seated.join('; ')}.` : 'Everyone is already checked in.' };
}

/** Looks a booking up, changes its seat, checks it in, or does all three. */
export async function bookingTask(stage: Stage, wish: Wish): Promise<Ending> {
  const { task, pnr, lastName } = wish;
  if (!pnr) {
    const wanted = lastName ? 'reference' : 'reference and the last name on it';
    return { text: `What is the booking ${wanted}? One sample is ABC123, Smith.`, asked: 'pnr' };
  }
  if (!lastName) return { text: `What is the last name on booking ${pnr}?`, asked: 'lastName' };

  const named = { pnr, last_name: lastName };
  const details = await callFor(stage, 'get_flight_details', named).catch((error: unknown) => {
    const refusal = error instanceof Halt ? error.refusal : undefined;
    if (refusal?.code === 'check_in_not_open')
      throw new Halt(`${refusal.message} The order on the Orders page can move the clock there.`);
    if (refusal?.code !== 'booking_not_found') throw error;
  });
  if (!details)
    return {
      text: `I found no booking ${pnr} for ${lastName}. What are the reference and last name?`,
      asked: 'lastName',
    };
  const checkedIn = details.status === 'CHECKED_IN';
  if (task === 'look-up') {
    return {
      text: `You are on ${details.flight} in seat ${details.seat}, and ${checkedIn ? 'checked in' : 'not checked in yet'}.`,
      replies: [...(checkedIn ? [] : ['Check me in']), 'Change my seat'],
    };
  }

  if (task === 'seat' || wish.seat || wish.seatKind) {
    const seat = await chooseSeat(stage, named, wish);
    // Either way it has been dealt with, and must not outvote the answer to a question.
    wish.seat = wish.seatKind = undefined;
    if (typeof seat !== 'string') return seat;
    const move = { ...named, seat_number: seat };
    if (seat !== details.seat) {
      stage.say(`${seat} is free. Moving you there needs your approval.`);
      const consent_token = await approvedToken(
        stage,
        { action: 'select_seat', ...move },
        `you keep seat ${details.seat}`,
      );
      await callFor(stage, 'select_seat', { ...move, consent_token });
    }
    const text = `You are ${seat === details.seat ? 'already' : 'now'} in seat ${seat}.`;
    if (task === 'seat') return { text, replies: checkedIn ? [] : ['Check me in'] };
    stage.say(text);
  }

  if (details.places) return checkInParty(stage, pnr, details.places);
  if (checkedIn) return { text: 'You are already checked in. Your boarding pass is above.' };
  stage.say(`I found ${details.flight} to ${details.destination}. Checking in needs your approval.`);
  const consent_token = await approvedToken(
    stage,
    { action: 'confirm_check_in', ...named },
    'I have not checked you in',
  );
  const { seat, gate, boarding_time } = await callFor(stage, 'confirm_check_in', { ...named, consent_token });
  return {
    text: `You are checked in, in seat ${seat}. Boarding is at ${boarding_time.slice(11, 16)} UTC, gate ${gate}.`,
  };
}
