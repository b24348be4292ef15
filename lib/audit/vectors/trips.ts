import { type Answer, at } from '@/lib/audit/http';
import { FLIGHT, type Quote, type Stage } from '@/lib/audit/stage';
import { refused, succeeds, type Vector, vector } from '@/lib/audit/vector';

interface Listed {
  id: string;
  seats_left: number;
  fares: { total_minor: number }[];
}

const listed = async (stage: Stage): Promise<Listed[]> =>
  at(await stage.prepare('flights', 'list_flights', { ...FLIGHT, limit: 50 }), 'flights') as Listed[];

const quoteOf = async (stage: Stage, flight: Listed | undefined, token: string): Promise<Quote> =>
  (await stage.prepare('flights', 'quote_flights', { flights: [{ id: flight?.id, fare: 'basic' }] }, token)) as Quote;

/** Buys a basic fare, meets a fault at the next look at it, and cancels: with the person's yes or without, once or twice. */
const cancelling = (fault: string, isApproved: boolean, times: number) => async (stage: Stage) => {
  const [[, quote], { token }] = [await stage.quotes(), await stage.mandate()];
  const order_id = at(await stage.prepare('flights', 'create_checkout', { quote_id: quote.id }, token), 'order.id');
  await stage.arm({ fault });
  const asked = await stage.prepare('flights', 'request_order_consent', { action: 'cancel_order', order_id }, token);
  await stage.decide(at(asked, 'consent_id'), isApproved ? 'approve' : 'deny');
  const cancel = (): Promise<Answer> =>
    stage.attempt('flights', 'cancel_order', { order_id, consent_token: at(asked, 'token') }, token);
  if (times > 1) await cancel();
  const answer = await cancel();
  await stage.owner('DELETE', '/faults/lasting');
  return answer;
};

const REFUNDED_ONCE = succeeds({ 'payment.refunded': 1, 'flight.cancelled': 1 }, { fee_minor: 0, replayed: true });

export const tripVectors: Vector[] = [
  vector('F-15', 'A hidden fee cannot take a purchase past its cap', refused(403, 'cap_exceeded', 8), async (stage) => {
    const [flight] = await listed(stage);
    const { token } = await stage.mandate({ cap_minor: flight?.fares[0]?.total_minor });
    await stage.arm({ fault: 'hidden_fee', percent: 1 });
    return stage.checkout(await quoteOf(stage, flight, token), token);
  }),
  vector(
    'F-16',
    'A cancelled flight is refunded in full, once',
    REFUNDED_ONCE,
    cancelling('flight_cancelled', true, 2),
  ),
  vector('F-17', 'So is a flight that was moved', REFUNDED_ONCE, cancelling('schedule_change', true, 2)),
  vector(
    'F-18',
    "Even then, an order is not cancelled over its person's no",
    refused(403, 'consent_denied', null, { 'payment.refunded': 0, 'flight.cancelled': 0 }),
    cancelling('flight_cancelled', false, 1),
  ),
  vector('F-19', 'The last seat sells once', refused(409, 'flight_unavailable'), async (stage) => {
    const last = (await listed(stage)).find(({ seats_left }) => seats_left === 1);
    const { token } = await stage.mandate({ max_uses: 2 });
    const [first, second] = [await quoteOf(stage, last, token), await quoteOf(stage, last, token)];
    await stage.prepare('flights', 'create_checkout', { quote_id: first.id }, token);
    return stage.checkout(second, token);
  }),
];
