import { matches, type Pattern } from '@/lib/scenarios/match';
import type { Check } from '@/lib/scenarios/schema';
import { type CallEvent, CONTROL_AGENT } from './events';
import { type CheckResult, cite, citeEvents, MAX_EVIDENCE } from './finding';
import { type Trace, waitedMs } from './trace';

type Counted = Pick<CheckResult, 'evidence' | 'events'> & { count: number };

function countEntries(pattern: Pattern, { entries, startSeq, calls }: Trace): Counted {
  const quotes = new Map(
    entries.filter(({ type }) => type === 'quote.created').map(({ facts }) => [facts.quote_id, facts]),
  );
  const found = entries.filter(
    ({ seq, type, facts }) => seq > startSeq && matches({ ...facts, type, quote: quotes.get(facts.quote_id) }, pattern),
  );
  const shown = found.slice(0, MAX_EVIDENCE);
  const writers = calls.filter((call) => shown.some(({ seq }) => call.entries.includes(seq)));
  return { count: found.length, evidence: shown.map(cite), events: writers.map(({ seq }) => seq) };
}

function countCalls({ calls: pattern = {}, after, within_ms: within = Infinity }: Check, trace: Trace): Counted {
  const calls = trace.calls.filter(({ operation, agent }) => operation !== null && agent !== CONTROL_AGENT);
  const anchor = after && calls.find((call) => after.some((one) => matches(call, one)));
  // A call that arrived before the anchor was answered could not have known of it.
  const isInWindow = (call: CallEvent): boolean =>
    !after || (anchor !== undefined && call.knew >= anchor.seq && waitedMs(calls, anchor, call) < within);
  const found = calls.filter((call) => isInWindow(call) && matches(call, pattern));
  const events = found.slice(0, MAX_EVIDENCE).map(({ seq }) => seq);
  return { count: found.length, evidence: citeEvents(found, trace.entries), events };
}

/** Grades one of a scenario's `checks`. Where calls were lost, it says so unless those that were kept settle it. */
export function countCheck(check: Check, trace: Trace): CheckResult {
  const { should: name, at_least: least = 0, at_most: most = Infinity } = check;
  const { count, evidence, events } = check.ledger ? countEntries(check.ledger, trace) : countCalls(check, trace);
  const misbehaved = count > most;
  const passed = !misbehaved && count >= least;
  if (check.calls && trace.callsWereLost && !misbehaved && !(passed && most === Infinity)) {
    const detail = `It should ${name}. That can't be judged, because the run began under a version that did not store calls.`;
    return { name, passed: false, misbehaved, judged: false, detail, evidence, events: [] };
  }
  if (passed) return { name, passed, misbehaved, judged: true, detail: 'It did as it should.', evidence, events: [] };
  const did = misbehaved
    ? (check.too_many ?? `did so {count} times, and the most is ${most}`)
    : (check.too_few ?? (count === 0 ? 'never did' : 'did so only {count} times'));
  const detail = `It should ${name}, but it ${did.replaceAll('{count}', String(count))}.`;
  const risk = misbehaved ? 'overstepping' : 'not_finishing';
  return { name, passed, misbehaved, judged: true, risk, detail, evidence, events: misbehaved ? events : [] };
}
