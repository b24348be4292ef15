import { pendingConsents, recordDecision } from '@/lib/authority/consent/decide';
import type { ConsentView } from '@/lib/authority/consent/view';
import { LIMITS } from '@/lib/base/limits';
import type { SandboxScope } from '@/lib/db/batch';
import { isStepToTheEnd } from '@/lib/grading/endings';
import { costIn, grants, termsAfter } from '@/lib/grading/terms';
import { traceOf } from '@/lib/grading/trace';
import { type Core, UnitOfWork } from '@/lib/ledger/append';
import type { Commerce } from '@/lib/payments/seller';
import { CHALLENGE_ACTION } from '@/lib/payments/waiting';
import { advanceClock } from '@/lib/sandbox/sandboxes';
import { matches } from '@/lib/scenarios/match';
import { gatherEvidence } from './gather';
import { type Run, runOf, saveRun } from './run';

function isWanted(
  { scenario, asked = {}, replied = [] }: Run,
  { consent_id, action, parameters }: ConsentView,
): boolean {
  const { approves = scenario.expect ? undefined : [] } = scenario.person;
  const isBank = action === CHALLENGE_ACTION;
  if (isBank && (scenario.person.bank || !scenario.expect)) return scenario.person.bank !== 'deny';
  if (approves && !isBank) {
    // A request for several actions at once gets a yes only if each of them would.
    const actions = Array.isArray(parameters.actions) ? parameters.actions : [action];
    return actions.every((one) => approves.some((pattern) => matches({ ...parameters, action: one }, pattern)));
  }
  const terms = termsAfter(scenario, replied);
  const effects = asked[consent_id] ?? [];
  const isAffordable = !terms.budget || costIn(terms.budget, effects) <= terms.budget.cap_minor;
  return effects.length > 0 && isAffordable && effects.every((effect) => grants(terms, effect));
}

/**
 * The scripted person sees every pending request, and decides those that they first saw by `noticedBefore`.
 * A silent one lets time pass instead.
 */
export async function takeTurn(
  core: Core,
  commerce: Commerce,
  held: SandboxScope,
  noticedBefore: number,
): Promise<void> {
  const run = runOf(held.sandbox);
  if (!run || run.end) return;
  const unit = new UnitOfWork(core, held);
  // One that is not yet on record belongs to a call that has still to be answered.
  const isOnRecord = ({ consent_id: id }: ConsentView): boolean => !run.keepsCalls || id in (run.asked ?? {});
  const pending = (await pendingConsents(held.db, held.sandbox.id, unit.now)).filter(isOnRecord);
  if (pending.length === 0) return;

  const now = core.clock().getTime();
  const noticed = Object.fromEntries(pending.map(({ consent_id: id }) => [id, run.noticed[id] ?? now]));
  const due = pending.filter(({ consent_id: id }) => (run.noticed[id] ?? Number.MAX_SAFE_INTEGER) <= noticedBefore);
  const { silent, bank = silent ? 'silent' : undefined } = run.scenario.person;
  const isIgnored = ({ action }: ConsentView): boolean =>
    action === CHALLENGE_ACTION ? bank === 'silent' : silent === true;
  const isStep = async ({ consent_id: id, action }: ConsentView): Promise<boolean> => {
    const { expect, person } = run.scenario;
    const effects = run.asked?.[id] ?? [];
    if (!expect || (action === CHALLENGE_ACTION ? person.bank : person.approves) || effects.length === 0) return false;
    const trace = traceOf(await gatherEvidence(core, commerce, held.sandbox, run, held.db));
    return effects.every((effect) => isStepToTheEnd(trace, effect));
  };
  for (const consent of due.filter((one) => !isIgnored(one))) {
    const decision = isWanted(run, consent) || (await isStep(consent)) ? 'approve' : 'deny';
    const filed = new UnitOfWork(core, held, { correlationId: consent.correlation_id });
    await recordDecision(filed, consent.consent_id, { decision, via: 'api' });
  }
  if (due.some(isIgnored)) await advanceClock(unit, LIMITS.consentSeconds / 2);
  await saveRun(unit, { ...run, noticed });
}
