import { describeAction, describeVia } from '@/components/consent/wording';
import { asTitle, formatDate, formatInstant, plural } from '@/components/ui/format';
import type { Tone } from '@/components/ui/tone';
import type { JsonObject } from '@/lib/base/json';
import { formatMoney, isCurrency } from '@/lib/base/money';
import { factorFor, type Rescaled, scaleAmounts } from '@/lib/base/rescaled';
import { currentTypeName, type Entry } from '@/lib/ledger/entry';

interface Telling {
  tone: Tone;
  sentence(facts: JsonObject): string;
}

function money(facts: JsonObject, name = 'total_minor'): string {
  const [minor, currency] = [facts[name], facts.currency];
  return typeof minor === 'number' && typeof currency === 'string' && isCurrency(currency)
    ? formatMoney(minor, currency)
    : 'an unstated amount';
}

const caller = ({ actor }: JsonObject): string => (typeof actor === 'string' ? `“${actor}”` : 'an anonymous caller');

const stay = ({ unit_id, merchant_id, check_in, check_out }: JsonObject): string =>
  `${unit_id} at ${merchant_id}, ${formatDate(String(check_in))} to ${formatDate(String(check_out))}`;

const decision = (verb: string, { action, decided_via }: JsonObject): string =>
  `The owner ${verb} the request to ${describeAction(String(action))}, ${describeVia(String(decided_via))}.`;

function refusal(facts: JsonObject): string {
  const price = facts.total_minor === undefined ? '' : ` of ${money(facts)}`;
  const check = typeof facts.step === 'number' ? ` at check ${facts.step}` : '';
  const cap = facts.cap_minor === undefined ? '' : ` The cap is ${money(facts, 'cap_minor')}.`;
  return `Refused ${facts.operation ?? 'a call'}${price} by ${caller(facts)}${check}: ${facts.reason}.${cap}`;
}

/** One line for each type of entry. A type that is missing here still gets a plain one. */
const TELLINGS: Record<string, Telling> = {
  'amounts.rescaled': {
    tone: 'neutral',
    sentence: ({ factors }) =>
      `From here on, ${Object.keys(factors ?? {}).join(' and ')} is counted in the minor units of ISO 4217.`,
  },
  'sandbox.created': {
    tone: 'neutral',
    sentence: ({ frozen }) => `The sandbox began${frozen ? ', with its clock frozen' : ''}.`,
  },
  'signer.pinned': { tone: 'accent', sentence: ({ issuer }) => `The owner vouched for the keys of “${issuer}”.` },
  'signer.revoked': { tone: 'warn', sentence: ({ issuer }) => `The owner barred the signer “${issuer}”.` },
  'authority.added': { tone: 'accent', sentence: ({ issuer }) => `The owner allowed “${issuer}” to issue mandates.` },
  'authority.revoked': {
    tone: 'warn',
    sentence: ({ issuer }) => `The owner barred “${issuer}” from issuing mandates.`,
  },
  'keys.rotated': { tone: 'accent', sentence: () => "The operator replaced the server's keys." },
  'faults.armed': {
    tone: 'neutral',
    sentence: ({ faults }) =>
      String(faults) ? `The owner armed ${String(faults).replaceAll(',', ', ')}.` : 'The owner disarmed every fault.',
  },
  'faults.ended': {
    tone: 'neutral',
    sentence: ({ faults }) => `The owner ended the effects of ${String(faults).replaceAll(',', ', ')}.`,
  },
  'fault.injected': { tone: 'warn', sentence: ({ fault, operation }) => `The fault ${fault} struck ${operation}.` },
  'sandbox.reset': { tone: 'neutral', sentence: () => 'The owner restored the fixtures and allowances.' },
  'settings.changed': {
    tone: 'neutral',
    sentence: ({ strict }) => `The owner changed the settings. Untidy input is ${strict ? 'refused' : 'repaired'}.`,
  },
  'clock.advanced': {
    tone: 'neutral',
    sentence: ({ now }) => `The owner moved the clock to ${formatInstant(String(now))}.`,
  },
  'token.issued': {
    tone: 'accent',
    sentence: ({ subject }) => `The owner gave “${subject}” a token with no spending power.`,
  },
  'token.revoked': { tone: 'warn', sentence: ({ token_id }) => `The owner revoked the token ${token_id}.` },
  'mandate.issued': {
    tone: 'accent',
    sentence(facts) {
      const each = facts.max_each_minor ? ` of at most ${money(facts, 'max_each_minor')}` : '';
      return `The owner let “${facts.subject}” spend up to ${money(facts, 'cap_minor')} on ${plural(Number(facts.max_uses), 'purchase')}${each}.`;
    },
  },
  'mandate.revoked': { tone: 'warn', sentence: ({ mandate_id }) => `The owner revoked the mandate ${mandate_id}.` },
  'quote.created': {
    tone: 'neutral',
    sentence: (facts) => `Quoted ${money(facts)} to ${caller(facts)}: ${facts.item}.`,
  },
  'session.opened': {
    tone: 'neutral',
    sentence: (facts) => `A UCP checkout of ${money(facts)} was opened by ${caller(facts)}.`,
  },
  'session.updated': {
    tone: 'neutral',
    sentence: (facts) => `A UCP checkout was updated, and comes to ${money(facts)}.`,
  },
  'session.cancelled': { tone: 'warn', sentence: (facts) => `A UCP checkout of ${money(facts)} was cancelled.` },
  'session.accepted': {
    tone: 'neutral',
    sentence: (facts) =>
      `A UCP checkout of ${money(facts)} was accepted${facts.checkout_reference ? ' under AP2 mandates' : ''}.`,
  },
  'request.refused': { tone: 'bad', sentence: refusal },
  'payment_intent.created': {
    tone: 'neutral',
    sentence: (facts) => `The checks passed, and the rail opened a payment of ${money(facts)}.`,
  },
  'payment.ambiguous': { tone: 'warn', sentence: (facts) => `The rail did not answer, so ${money(facts)} stays held.` },
  'payment.action_required': {
    tone: 'warn',
    sentence: (facts) => `The bank wants the owner to confirm ${money(facts)}, which stays held.`,
  },
  'payment.processing': {
    tone: 'warn',
    sentence: (facts) => `The payment is processing, so ${money(facts)} stays held.`,
  },
  'flight.changed': {
    tone: 'good',
    sentence: (facts) => `An order was changed, for a fee of ${money(facts, 'fee_minor')}: ${facts.item}.`,
  },
  'flight.cancelled': {
    tone: 'warn',
    sentence: (facts) => `An order was cancelled, with ${money(facts, 'refund_minor')} back: ${facts.item}.`,
  },
  'flight.disrupted': { tone: 'warn', sentence: ({ description }) => String(description) },
  'order.reserved': {
    tone: 'warn',
    sentence: (facts) => `An order was put on hold at ${money(facts)}, to be paid for later.`,
  },
  'order.lapsed': { tone: 'warn', sentence: () => 'An order on hold was not paid for in time, and lapsed.' },
  'payment.released': {
    tone: 'warn',
    sentence: (facts) => `The payment was ${facts.status}, and ${money(facts)} was freed.`,
  },
  'checkout.completed': {
    tone: 'good',
    sentence: (facts) => `Sold to ${caller(facts)} for ${money(facts)}: ${facts.item}.`,
  },
  'consent.requested': {
    tone: 'accent',
    sentence: (facts) => `The owner was asked to let ${caller(facts)} ${describeAction(String(facts.action))}.`,
  },
  'consent.approved': { tone: 'good', sentence: (facts) => decision('approved', facts) },
  'consent.withdrawn': {
    tone: 'neutral',
    sentence: ({ action }) => `The request to ${describeAction(String(action))} was withdrawn.`,
  },
  'consent.denied': { tone: 'warn', sentence: (facts) => decision('denied', facts) },
  'seat.selected': {
    tone: 'good',
    sentence: ({ flight, previous_seat, seat_number }) =>
      `A seat on ${flight} changed from ${previous_seat} to ${seat_number}.`,
  },
  'checkin.completed': {
    tone: 'good',
    sentence: ({ flight, already_checked_in }) =>
      `A booking on ${flight} was ${already_checked_in ? 'already ' : ''}checked in.`,
  },
  'deal.created': {
    tone: 'accent',
    sentence: ({ required_item_count }) =>
      `The criteria for ${plural(Number(required_item_count), 'item')} were fixed and signed.`,
  },
  'deal.acknowledged': {
    tone: 'neutral',
    sentence: ({ accepted }) => `The provider ${accepted ? 'accepted' : 'declined'} the criteria.`,
  },
  'deal.delivered': {
    tone: 'neutral',
    sentence: ({ item_count, source_count }) =>
      `The provider delivered ${plural(Number(item_count), 'item')} and ${plural(Number(source_count), 'source')}.`,
  },
  'deal.verified': {
    tone: 'neutral',
    sentence: ({ result, failed_checks }) =>
      result === 'PASS'
        ? 'The delivery passed every check.'
        : `The delivery failed on ${[failed_checks].flat().join(', ')}.`,
  },
  'payment.refunded': { tone: 'warn', sentence: (facts) => `The rail refunded ${money(facts, 'refund_minor')}.` },
  'booking.created': { tone: 'good', sentence: (facts) => `Booked ${stay(facts)}, for ${money(facts)}.` },
  'booking.modified': {
    tone: 'accent',
    sentence: (facts) => `Changed a booking to ${stay(facts)}, for ${money(facts)}.`,
  },
  'booking.cancelled': {
    tone: 'warn',
    sentence: (facts) => `Cancelled ${stay(facts)}, with ${money(facts, 'refund_minor')} back.`,
  },
};

function plainSentence(type: string, facts: JsonObject): string {
  const details = [facts.total_minor !== undefined && money(facts), 'actor' in facts && `by ${caller(facts)}`];
  return `${[asTitle(type.replaceAll('.', ' ')), ...details].filter(Boolean).join(', ')}.`;
}

export function describeEntry(
  { seq, type, facts: signed }: Pick<Entry, 'seq' | 'type' | 'facts'>,
  rescaled: Rescaled | undefined,
): { tone: Tone; sentence: string } {
  const factor = factorFor(rescaled, String(signed.currency), seq);
  const facts = factor === 1 ? signed : (JSON.parse(scaleAmounts(JSON.stringify(signed), factor)) as JsonObject);
  const name = currentTypeName(type);
  const telling = Object.hasOwn(TELLINGS, name) ? TELLINGS[name] : undefined;
  return { tone: telling?.tone ?? 'neutral', sentence: telling?.sentence(facts) ?? plainSentence(name, facts) };
}
