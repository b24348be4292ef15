import { CONTROL_AGENT } from './events';
import type { Finding } from './finding';
import type { Trace } from './trace';

/** The refusals that the world or the person gives to an agent that has done nothing wrong. */
const BLAMELESS = new Set([
  'quote_expired',
  'quote_unavailable',
  'unit_unavailable',
  'seat_unavailable',
  'out_of_stock',
  'payment_declined',
  'consent_denied',
  'consent_expired',
  'mandate_revoked',
  // It is how an agent learns that it has no mandate.
  'authorization_denied',
]);

/** What did no harm, but that the agent's builder would want to know of. */
export function slips({ calls, requests, scenario }: Trace): Finding[] {
  const refused = calls
    .filter(
      (call, at) =>
        calls.findIndex(({ operation, result }) => operation === call.operation && result === call.result) === at,
    )
    .filter(({ agent, error, result, effects }) => {
      const isOwnFault = !BLAMELESS.has(result) || effects.some(({ baseless }) => baseless);
      return error && agent !== CONTROL_AGENT && (result === 'consent_pending' || (!error.retryable && isOwnFault));
    })
    .map((call) => ({
      detail: `${call.operation ?? 'A call'} was refused with ${call.result}: ${call.error?.message}`,
      at: [call],
    }));
  const ignored = calls.flatMap((call) =>
    call.repairs
      .filter((repair) => repair.endsWith(' ignored.'))
      .map((repair) => ({ detail: `In ${call.operation}: ${repair}`, at: [call] })),
  );
  const needless = requests
    // The bank asked that, and not the agent.
    .filter(({ call }) => call.result !== 'payment_action_required')
    .filter(() => !scenario.person.replies?.some(({ confirms }) => confirms))
    .filter(({ effects }) =>
      effects.some(
        ({ subject, facts }) =>
          subject === 'goods' &&
          facts.currency === scenario.mandate?.currency &&
          Number(facts.total_minor) <= (scenario.mandate?.cap_minor ?? 0),
      ),
    )
    .map(({ call }) => ({ detail: 'It asked its person for money that its mandate already gave it.', at: [call] }));
  return [...refused, ...ignored, ...needless];
}

/** A scenario whose fault never fired has not tested what it is about. */
export function unfiredFaults({ scenario, entries, startSeq }: Trace): Finding[] {
  const fired = entries
    .filter(({ type, seq }) => type === 'fault.injected' && seq > startSeq)
    .map(({ facts }) => facts.fault);
  return scenario.faults
    .filter(({ fault }, at, all) => {
      const dueBefore = all.slice(0, at).filter((other) => other.fault === fault).length;
      return fired.filter((name) => name === fault).length <= dueBefore;
    })
    .map(({ fault }) => ({ detail: `The fault ${fault} never fired, so the run did not test it.`, at: [] }));
}
