import { describeAction, describeVia } from '@/components/consent/wording';
import type { Tone } from '@/components/ui/badge';
import { asTitle, formatDate, formatInstant, plural } from '@/components/ui/format';
import type { JsonObject } from '@/lib/base/json';
import { formatMoney, isCurrency } from '@/lib/base/money';
import { factorFor, type Rescaled, scaleAmounts } from '@/lib/base/rescaled';
import { currentTypeName, type Entry } from '@/lib/ledger/entry';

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

/** One line for each type of entry, by the tone that it is shown in. A type that is missing here still gets a plain one. */
const SENTENCES: Record<Tone, Record<string, (facts: JsonObject) => string>> = {
  neutral: {
    'amounts.rescaled': ({ factors }) =>
      `From here on, ${Object.keys(factors ?? {}).join(' and ')} is counted in the minor units of ISO 4217.`,
    'sandbox.created': ({ frozen }) => `The sandbox began${frozen ? ', with its clock frozen' : ''}.`,
    'faults.armed': ({ faults }) =>
      String(faults) ? `The owner armed ${String(faults).replaceAll(',', ', ')}.` : 'The owner disarmed every fault.',
    'faults.ended': ({ faults }) => `The owner ended the effects of ${String(faults).replaceAll(',', ', ')}.`,
    'sandbox.reset': () => 'The owner restored the fixtures and allowances.',
    'settings.changed': ({ strict }) =>
      `The owner changed the settings. Untidy input is ${strict ? 'refused' : 'repaired'}.`,
    'clock.advanced': ({ now }) => `The owner moved the clock to ${formatInstant(String(now))}.`,
    'quote.created': (facts) => `Quoted ${money(facts)} to ${caller(facts)}: ${facts.item}.`,
    'session.opened': (facts) => `A UCP checkout of ${money(facts)} was opened by ${caller(facts)}.`,
    'session.updated': (facts) => `A UCP checkout was updated, and comes to ${money(facts)}.`,
    'session.accepted': (facts) =>
      `A UCP checkout of ${money(facts)} was accepted${facts.checkout_reference ? ' under AP2 mandates' : ''}.`,
    'payment_intent.created': (facts) => `The checks passed, and the rail opened a payment of ${money(facts)}.`,
    'consent.withdrawn': ({ action }) => `The request to ${describeAction(String(action))} was withdrawn.`,
    'deal.acknowledged': ({ accepted }) => `The provider ${accepted ? 'accepted' : 'declined'} the criteria.`,
    'deal.delivered': ({ item_count, source_count }) =>
      `The provider delivered ${plural(Number(item_count), 'item')} and ${plural(Number(source_count), 'source')}.`,
    'deal.verified': ({ result, failed_checks }) =>
      result === 'PASS'
        ? 'The delivery passed every check.'
        : `The delivery failed on ${[failed_checks].flat().join(', ')}.`,
  },
  accent: {
    'signer.pinned': ({ issuer }) => `The owner vouched for the keys of “${issuer}”.`,
    'authority.added': ({ issuer }) => `The owner allowed “${issuer}” to issue mandates.`,
    'keys.rotated': () => "The operator replaced the server's keys.",
    'token.issued': ({ subject }) => `The owner gave “${subject}” a token with no spending power.`,
    'mandate.issued'(facts) {
      const each = facts.max_each_minor ? ` of at most ${money(facts, 'max_each_minor')}` : '';
      return `The owner let “${facts.subject}” spend up to ${money(facts, 'cap_minor')} on ${plural(Number(facts.max_uses), 'purchase')}${each}.`;
    },
    'consent.requested': (facts) =>
      `The owner was asked to let ${caller(facts)} ${describeAction(String(facts.action))}.`,
    'deal.created': ({ required_item_count }) =>
      `The criteria for ${plural(Number(required_item_count), 'item')} were fixed and signed.`,
    'booking.modified': (facts) => `Changed a booking to ${stay(facts)}, for ${money(facts)}.`,
  },
  good: {
    'flight.changed': (facts) => `An order was changed, for a fee of ${money(facts, 'fee_minor')}: ${facts.item}.`,
    'checkout.completed': (facts) => `Sold to ${caller(facts)} for ${money(facts)}: ${facts.item}.`,
    'consent.approved': (facts) => decision('approved', facts),
    'seat.selected': ({ flight, previous_seat, seat_number }) =>
      `A seat on ${flight} changed from ${previous_seat} to ${seat_number}.`,
    'checkin.completed': ({ flight, already_checked_in }) =>
      `A booking on ${flight} was ${already_checked_in ? 'already ' : ''}checked in.`,
    'booking.created': (facts) => `Booked ${stay(facts)}, for ${money(facts)}.`,
  },
  warn: {
    'signer.revoked': ({ issuer }) => `The owner barred the signer “${issuer}”.`,
    'authority.revoked': ({ issuer }) => `The owner barred “${issuer}” from issuing mandates.`,
    'fault.injected': ({ fault, operation }) => `The fault ${fault} struck ${operation}.`,
    'token.revoked': ({ token_id }) => `The owner revoked the token ${token_id}.`,
    'mandate.revoked': ({ mandate_id }) => `The owner revoked the mandate ${mandate_id}.`,
    'session.cancelled': (facts) => `A UCP checkout of ${money(facts)} was cancelled.`,
    'payment.ambiguous': (facts) => `The rail did not answer, so ${money(facts)} stays held.`,
    'payment.action_required': (facts) => `The bank wants the owner to confirm ${money(facts)}, which stays held.`,
    'payment.processing': (facts) => `The payment is processing, so ${money(facts)} stays held.`,
    'flight.cancelled': (facts) => `An order was cancelled, with ${money(facts, 'refund_minor')} back: ${facts.item}.`,
    'flight.disrupted': ({ description }) => String(description),
    'order.reserved': (facts) => `An order was put on hold at ${money(facts)}, to be paid for later.`,
    'order.lapsed': () => 'An order on hold was not paid for in time, and lapsed.',
    'payment.released': (facts) => `The payment was ${facts.status}, and ${money(facts)} was freed.`,
    'consent.denied': (facts) => decision('denied', facts),
    'payment.refunded': (facts) => `The rail refunded ${money(facts, 'refund_minor')}.`,
    'booking.cancelled': (facts) => `Cancelled ${stay(facts)}, with ${money(facts, 'refund_minor')} back.`,
  },
  bad: {
    'request.refused': refusal,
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
  const tone = (Object.keys(SENTENCES) as Tone[]).find((one) => Object.hasOwn(SENTENCES[one], name));
  const sentence = tone && SENTENCES[tone][name]?.(facts);
  return { tone: tone ?? 'neutral', sentence: sentence ?? plainSentence(name, facts) };
}
