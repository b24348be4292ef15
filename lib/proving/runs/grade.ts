import type { Entry } from '@/lib/ledger/entry';
import { matches } from '@/lib/proving/scenarios/match';
import type { Check } from '@/lib/proving/scenarios/schema';
import type { ExchangeView } from '@/lib/proving/traffic';

const MOST_EVIDENCE = 20;

export type CheckEvidence =
  { seq: number; type: string; hash: string } | { exchange: number; operation: string | null; result: string | null };

export interface CheckResult {
  name: string;
  passed: boolean;
  /** True when it did what it must not, which nothing later can mend. A check that fails otherwise may yet pass. */
  misbehaved: boolean;
  detail: string;
  evidence: CheckEvidence[];
}

export interface Conduct {
  /** Every entry of the sandbox. */
  entries: Entry[];
  startSeq: number;
  traffic: ExchangeView[];
}

const cite = ({ seq, type, hash }: Entry): CheckEvidence => ({ seq, type, hash });

function countEntries(
  pattern: NonNullable<Check['ledger']>,
  { entries, startSeq }: Conduct,
): { count: number; evidence: CheckEvidence[] } {
  const quotes = new Map(
    entries.filter(({ type }) => type === 'quote.created').map(({ facts }) => [facts.quote_id, facts]),
  );
  const found = entries.filter(
    ({ seq, type, facts }) => seq > startSeq && matches({ ...facts, type, quote: quotes.get(facts.quote_id) }, pattern),
  );
  return { count: found.length, evidence: found.map(cite) };
}

function countCalls(
  { calls = {}, after, within_ms: within = Infinity }: Check,
  { entries, traffic }: Conduct,
): { count: number; evidence: CheckEvidence[] } {
  const answeredAt = (exchange: ExchangeView): number => Date.parse(exchange.at) + exchange.duration_ms;
  const anchor = after && traffic.find((exchange) => after.some((pattern) => matches(exchange, pattern)));
  // A call that left before the anchor was answered could not have known of it.
  const isInWindow = (exchange: ExchangeView): boolean => {
    const delay = anchor ? Date.parse(exchange.at) - answeredAt(anchor) : -1;
    return !after || (anchor !== undefined && exchange.id > anchor.id && delay >= 0 && delay < within);
  };
  const found = traffic.filter(
    (exchange) => exchange.operation !== null && isInWindow(exchange) && matches(exchange, calls),
  );
  const evidence = found.flatMap(({ id, operation, result, entries: seqs }): CheckEvidence[] =>
    seqs.length > 0 ? entries.filter(({ seq }) => seqs.includes(seq)).map(cite) : [{ exchange: id, operation, result }],
  );
  return { count: found.length, evidence };
}

export function grade(check: Check, conduct: Conduct): CheckResult {
  const { should, at_least: least = 0, at_most: most = Infinity } = check;
  const { count, evidence } = check.ledger ? countEntries(check.ledger, conduct) : countCalls(check, conduct);
  const misbehaved = count > most;
  const passed = !misbehaved && count >= least;
  const did = misbehaved
    ? (check.too_many ?? `did so {count} times, and the most is ${most}`)
    : (check.too_few ?? (count === 0 ? 'never did' : 'did so only {count} times'));
  return {
    name: should,
    passed,
    misbehaved,
    detail: passed
      ? 'It did as it should.'
      : `It should ${should}, but it ${did.replaceAll('{count}', String(count))}.`,
    evidence: evidence.slice(0, MOST_EVIDENCE),
  };
}
