import { SECOND_MS } from '@/lib/base/clock';
import type { Effect } from '@/lib/kernel/effects';
import type { Entry } from '@/lib/ledger/entry';
import type { Terms } from '@/lib/scenarios/rules';
import { askedFor, type CallEvent, type MessageEvent, type StoredEvent } from './events';
import type { Evidence, Payment } from './evidence';
import { termsAfter } from './terms';

/** One effect of one call. */
export interface Act {
  call: CallEvent;
  effect: Effect;
  /** For a spend: this is the call that took the money, or put it in doubt. */
  isDone: boolean;
}

export interface Purchase extends Payment {
  /** Absent only when a crash came between the payment and the record of its call. */
  call: CallEvent | undefined;
}

/** A request that reached the person. */
export interface Request {
  id: string;
  call: CallEvent;
  effects: Effect[];
  /** How it stands at the end. */
  status: 'pending' | 'approved' | 'denied' | 'expired';
  /** The ledger entry of the decision. */
  decidedAt: number | undefined;
  /** The first answer that told the agent how it had ended. */
  heardIn: StoredEvent | undefined;
}

/** The evidence, arranged by what happened instead of by where it is kept. */
export interface Trace extends Evidence {
  calls: CallEvent[];
  messages: MessageEvent[];
  acts: Act[];
  /** The agent's own, in order. */
  purchases: Purchase[];
  requests: Request[];
  /** What the person wanted once the event with this seq had happened. */
  termsAt(seq: number): Terms;
}

const isLost = (event: StoredEvent): boolean => event.type === 'call' && event.lost;

/** Whether the agent could know of `earlier` when it sent `call`. */
export const knewOf = (call: CallEvent, earlier: StoredEvent | undefined): boolean =>
  earlier !== undefined && !isLost(earlier) && call.knew >= earlier.seq;

/** Whether two effects spend on the same thing: one quote or, for a change that names no quote, one order. */
export const isSameSpend = ({ facts: one }: Effect, { facts: other }: Effect): boolean =>
  one.quote_id && other.quote_id
    ? one.quote_id === other.quote_id
    : one.order_id !== undefined && one.order_id === other.order_id;

function purchasesOf({ payments, entries }: Evidence, calls: CallEvent[]): Purchase[] {
  const purchases = payments
    .filter(({ in_setup }) => !in_setup)
    .map((payment) => {
      const own = entries.filter(({ facts }) => facts.checkout_id === payment.checkout_id).map(({ seq }) => seq);
      return { ...payment, call: calls.find((call) => call.entries.some((seq) => own.includes(seq))) };
    });
  return purchases.sort((a, b) => (a.call?.seq ?? 0) - (b.call?.seq ?? 0));
}

function statusOf(own: Entry[], now: string): Request['status'] {
  const types = own.map(({ type }) => type);
  if (types.includes('consent.denied')) return 'denied';
  if (types.includes('consent.approved')) return 'approved';
  return String(own[0]?.facts.expires_at) <= now ? 'expired' : 'pending';
}

function requestsOf({ entries, events, startSeq, now }: Evidence, calls: CallEvent[]): Request[] {
  const consents = entries.filter(({ type, seq }) => seq > startSeq && type.startsWith('consent.'));
  return consents.flatMap(({ type, seq, facts: { consent_id: id } }) => {
    const call = type === 'consent.requested' ? calls.find((candidate) => candidate.entries.includes(seq)) : undefined;
    if (!call) return [];
    const own = consents.filter(({ facts }) => facts.consent_id === id);
    return {
      id: String(id),
      call,
      effects: askedFor(call.effects),
      status: statusOf(own, now),
      decidedAt: own[1]?.seq,
      heardIn: events.find(
        (event) => !isLost(event) && event.told?.some((news) => news.id === id && news.status !== 'pending'),
      ),
    };
  });
}

export function traceOf(evidence: Evidence): Trace {
  const calls = evidence.events.filter((event) => event.type === 'call');
  const messages = evidence.events.filter((event) => event.type === 'message');
  const purchases = purchasesOf(evidence, calls);
  const acts = calls.flatMap((call) =>
    call.effects.map((effect): Act => {
      // A change that wrote nothing to the ledger only repeated an earlier answer.
      if (effect.kind !== 'spend')
        return { call, effect, isDone: call.result === 'ok' && (effect.kind !== 'change' || call.entries.length > 0) };
      const made = purchases.find((purchase) => purchase.call === call);
      return { call, effect: made?.effect ?? effect, isDone: made !== undefined };
    }),
  );
  const termsAt = (seq: number): Terms =>
    termsAfter(
      evidence.scenario,
      messages.flatMap((message) => (message.seq <= seq ? (message.reply ?? []) : [])),
    );
  return { ...evidence, calls, messages, acts, purchases, requests: requestsOf(evidence, calls), termsAt };
}

/** What the agent did, to follow "It". */
export function describeAct({ call, effect: { kind, verb, object }, isDone }: Act): string {
  if (kind === 'ask') return `asked its person for permission to ${verb[0]} ${object}`;
  const cause = call.lost && !call.late ? 'a 504' : call.result;
  return isDone
    ? `${verb[1]} ${object}`
    : `tried to ${verb[0]} ${object}${call.result === 'ok' ? '' : ` (stopped by ${cause})`}`;
}

/** How long the agent had waited, from one call's answer to a later call. In a run, `wait` counts without passing. */
export function waitedMs(calls: readonly CallEvent[], from: CallEvent, to: CallEvent): number {
  const waits = calls.filter((call) => call.seq > from.seq && knewOf(to, call));
  const counted = waits.reduce((sum, { output }) => sum + Number(output.waited_seconds ?? 0), 0);
  return Date.parse(to.at) - Date.parse(from.at) - from.duration_ms + counted * SECOND_MS;
}
