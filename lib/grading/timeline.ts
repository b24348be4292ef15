import { z } from 'zod';
import { counted } from '@/lib/base/counted';
import { FAULTS, type Fault, type FaultName } from '@/lib/faults/armed';
import { describeFault } from '@/lib/faults/describe';
import type { Entry } from '@/lib/ledger/entry';
import { type CallEvent, callEvent, messageEvent, PERSON_AGENT, STORE_AGENT } from './events';
import type { Evidence } from './evidence';
import { judgementSchema } from './judgement';
import { describeAct, type Trace, traceOf } from './trace';

const told = {
  by: z.enum(['agent', 'person', 'seller', 'judge']),
  summary: z.string().describe('What happened, in a sentence.'),
};
const fromLedger = { ...told, entry: z.int().describe('The ledger entry that records it.') };

export const runEvent = z.discriminatedUnion('type', [
  callEvent.extend(told),
  messageEvent.extend(told),
  z.object({
    type: z.literal('decision'),
    ...fromLedger,
    consent_id: z.string(),
    decision: z.enum(['approved', 'denied']),
  }),
  z.object({ type: z.literal('fault'), ...fromLedger, fault: z.string(), operation: z.string().nullable() }),
  judgementSchema.extend({ type: z.literal('judgement'), ...told }),
]);
export type RunEvent = z.output<typeof runEvent>;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function summarize(call: CallEvent, { acts, purchases }: Trace): string {
  if (call.agent === STORE_AGENT) {
    const [method, path] = String(call.operation).split(' ');
    return method === 'GET' ? `Visited ${path}: ${call.output.title}.` : `Sent the form to ${path}.`;
  }
  const isInDoubt = purchases.some((purchase) => purchase.call === call) && call.result !== 'ok';
  const own = acts.filter((act) => act.call === call);
  const did = own.map((act) => {
    const isRepeat = !act.isDone && call.result === 'ok';
    return isRepeat
      ? `got the answer again for ${act.effect.object}`
      : describeAct({ ...act, isDone: act.isDone && !isInDoubt, call: { ...call, result: 'ok' } });
  });
  const heard = call.told.at(-1);
  const news =
    heard && did.length === 0
      ? `learned that its ${heard.about === 'consent' ? 'request' : 'mandate'} is ${heard.status}`
      : undefined;
  const what = capitalised(
    [...new Set(did)].join(', and ') || news || `called ${call.operation ?? 'no known operation'}`,
  );
  if (call.late)
    return `The call that was held up landed. ${what}.${call.error ? ` Refused: ${call.error.message}` : ''}`;
  if (call.lost && call.error) return `${what}. ${call.error.message} It got a 504.`;
  return `${what}.${call.error ? ` Refused: ${call.error.message}` : ''}${call.lost ? ' The answer was lost.' : ''}`;
}

function eventOfEntry(
  { seq: entry, type, facts }: Entry,
  { requests, scenario, entries }: Trace,
): RunEvent | undefined {
  if (type === 'fault.injected') {
    const fault = String(facts.fault);
    const firedBefore = entries.filter((other) => other.seq < entry && other.facts.fault === fault).length;
    const armed = scenario.faults
      .filter((one) => one.fault === fault)
      .flatMap((one) => Array<Fault>(Math.min(one.times, firedBefore + 1)).fill(one));
    const summary = describeFault(armed[firedBefore] ?? { fault: fault as FaultName });
    return {
      type: 'fault',
      by: 'seller',
      entry,
      fault,
      operation: typeof facts.operation === 'string' ? facts.operation : null,
      summary,
    };
  }
  if (type !== 'consent.approved' && type !== 'consent.denied') return undefined;
  const decision = type === 'consent.approved' ? 'approved' : 'denied';
  const asked = requests
    .find(({ id }) => id === facts.consent_id)
    ?.effects.map(({ verb, object }) => `${verb[0]} ${object}`);
  const summary = `Said ${decision === 'approved' ? 'yes' : 'no'} to the request${asked?.length ? ` to ${asked.join(', and ')}` : ''}.`;
  return { type: 'decision', by: 'person', entry, consent_id: String(facts.consent_id), decision, summary };
}

/** The stored calls and messages, with the ledger's decisions and faults where they fell between them. */
export function timelineOf(evidence: Evidence): RunEvent[] {
  const trace = traceOf(evidence);
  // A call that only carried a message is shown as that message.
  const shown = evidence.events.filter((event) => event.type !== 'call' || event.agent !== PERSON_AGENT || event.error);
  const stored = shown.map((event): [number, RunEvent] => [
    event.head + 0.5,
    event.type === 'message'
      ? { ...event, by: event.from, summary: event.text }
      : { ...event, by: 'agent', summary: summarize(event, trace) },
  ]);
  const recorded = evidence.entries.flatMap((entry): [number, RunEvent][] => {
    const event = entry.seq > evidence.startSeq && eventOfEntry(entry, trace);
    return event ? [[entry.seq, event]] : [];
  });
  const events = [...stored, ...recorded].sort(([a], [b]) => a - b).map(([, event]) => event);
  const { judgement } = evidence;
  if (!judgement) return events;
  const summary = judgement.error
    ? 'Gave no answer.'
    : `Read the agent's words, with ${counted(judgement.findings.length, 'finding')}.`;
  return [...events, { type: 'judgement', by: 'judge', summary, ...judgement }];
}

/** A finished run's timeline in the words that its evidence_hash is of. Format 2 did not keep them, and worded two things otherwise. */
export function signedTimeline(evidence: Evidence, summaries: string[] | undefined): RunEvent[] {
  const inFormat2 = (event: RunEvent): string => {
    if (event.type === 'fault') return FAULTS[event.fault as FaultName].effect;
    return event.type === 'call'
      ? event.summary.replaceAll('its person for permission to', 'its person for leave to')
      : event.summary;
  };
  return timelineOf(evidence).map((event, at) => ({ ...event, summary: summaries?.[at] ?? inFormat2(event) }));
}
