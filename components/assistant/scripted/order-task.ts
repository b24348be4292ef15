import type { Stage } from '@/components/assistant/agent';
import { formatWeekday } from '@/components/ui/format';
import { formatMoney } from '@/lib/base/money';
import type { OutputOf } from '@/lib/runtime/page-types';
import { chooseFlight } from './choose-flights';
import { describeJourney } from './flight-task';
import { approval, callFor, type Ending, mandateFor } from './steps';
import type { Wish } from './wish';

type Order = OutputOf<'get_order'>['order'];

const ORDERS_READ = 50;

async function cancel(stage: Stage, { id: order_id, pnr, item, currency }: Order): Promise<Ending> {
  stage.say(`Booking ${pnr} is: ${item}. Cancelling it needs your approval, which shows the refund.`);
  const { consent_id, token } = await callFor(stage, 'request_order_consent', { action: 'cancel_order', order_id });
  await approval(stage, consent_id, 'your booking stands');
  const { refund_minor } = await callFor(stage, 'cancel_order', { order_id, consent_token: token });
  return { text: `Booking ${pnr} is cancelled, with ${formatMoney(refund_minor, currency)} refunded.` };
}

async function change(
  stage: Stage,
  order: Order,
  { date, roundTrip: isReturn, basis, nonstop }: Wish,
): Promise<Ending> {
  const { id: order_id, pnr, flights, passengers, bags, currency } = order;
  const ahead = flights.filter(
    ({ status, departs_at }) => status === 'cancelled' || Date.parse(departs_at) > stage.now.getTime(),
  );
  const leg = isReturn ? flights[1] : (ahead.find(({ status }) => status !== 'scheduled') ?? ahead[0]);
  if (!leg) return { text: `Booking ${pnr} has no ${isReturn ? 'return flight' : 'flight still to leave'}.` };
  const { origin, destination, cabin, fare } = leg;
  if (!date) return { text: `Which day do you want to fly from ${origin} to ${destination} instead?`, asked: 'date' };

  const count = (wanted: string): number => passengers.filter(({ type }) => type === wanted).length;
  const day = {
    origin,
    destination,
    departure_date: date,
    cabin,
    adults: count('adult'),
    children: count('child'),
    infants: count('infant'),
  };
  const choice = await chooseFlight(stage, day, { basis, nonstop, bags, fare, except: leg.id });
  if (!choice) return { text: 'No other flight has room that day. Which other day would do?', asked: 'date' };

  const journey = `${origin} to ${destination} on ${formatWeekday(date)}, ${describeJourney(choice.flight.itinerary)}`;
  stage.say(`I would move booking ${pnr} to ${journey}. That needs your approval, which shows the cost.`);
  const wanted = flights.map(({ id }) => ({ id: id === leg.id ? choice.flight.id : id }));
  const asked = await callFor(stage, 'request_order_consent', { action: 'change_order', order_id, flights: wanted });
  await approval(stage, asked.consent_id, 'your booking is as it was');
  const mandate_jws = asked.quote_id && (await mandateFor(stage, asked.quote_id));
  const { difference_minor: cost } = await callFor(stage, 'change_order', {
    order_id,
    consent_token: asked.token,
    mandate_jws,
  });
  const money = formatMoney(Math.abs(cost), currency);
  return { text: `You now fly ${journey}. ${cost < 0 ? `You got ${money} back.` : `The change cost ${money}.`}` };
}

/** Cancels or moves a flight that this agent bought: the one that is named or was last spoken of, or else the only one. */
export async function orderTask(stage: Stage, wish: Wish): Promise<Ending> {
  const { orders } = await callFor(stage, 'list_orders', { limit: ORDERS_READ });
  const standing = orders.filter(({ status, pnr }) => status === 'confirmed' && pnr === (wish.pnr ?? pnr));
  const [order, other] = standing;
  if (!order)
    return {
      text: `I can change or cancel only flights that I bought, and I hold ${wish.pnr ? `no booking ${wish.pnr}` : 'none'}.`,
    };
  if (other) {
    const listed = standing.map(({ pnr, item }) => `${pnr}: ${item}.`).join(' ');
    return { text: `Which booking? ${listed}`, asked: 'pnr', replies: standing.map(({ pnr }) => String(pnr)) };
  }
  if (order.disruption) stage.say(order.disruption);
  return wish.task === 'cancel' ? cancel(stage, order) : change(stage, order, wish);
}
