import { type Core, commitRecorded, type UnitOfWork } from '@/lib/ledger/append';
import type { Payment, Rail, Waiting } from '@/lib/payments/rails/rail';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import { faultStateOf, fire, saveFaultState, waitingFault } from './armed';

type Behaviour = 'normal' | 'decline' | 'silent' | 'taken';

/** `taken` is a payment that went through in silence, and whose try has now come. */
async function behaviourFor(
  unit: UnitOfWork,
  { idempotencyKey: key, call }: Payment,
  isNewMoney: boolean,
): Promise<Behaviour> {
  const { [key]: ignoredTries, ...others } = faultStateOf(unit.sandbox).swallowed;
  if (ignoredTries !== undefined) {
    await saveFaultState(unit, { swallowed: ignoredTries > 0 ? { ...others, [key]: ignoredTries - 1 } : others });
    return ignoredTries > 0 ? 'silent' : 'taken';
  }
  if (!isNewMoney) return 'normal';
  if (await fire(unit, 'rail_decline', call)) return 'decline';
  if (!(await fire(unit, 'rail_timeout', call))) return 'normal';
  await saveFaultState(unit, { swallowed: { ...others, [key]: 1 } });
  return 'silent';
}

/** What faults have in store for one payment. It travels in the payment's note, so that whoever resumes it goes on alike. */
interface Plan {
  challenge?: boolean;
  seconds?: number | undefined;
  fails?: boolean;
}

const NOTE_PREFIX = 'fault:';
const noteOf = (plan: Plan): string => NOTE_PREFIX + JSON.stringify(plan);

/** Fires all that will befall a payment that waits, since no call may be there when it goes on. */
async function firePlan(unit: UnitOfWork, { idempotencyKey, call }: Payment): Promise<Plan | undefined> {
  if (idempotencyKey in faultStateOf(unit.sandbox).swallowed) return undefined;
  const challenge = await fire(unit, 'rail_challenge', call);
  const processing = await fire(unit, 'rail_processing', call);
  if (!challenge && !processing) return undefined;
  const fails = processing?.outcome === 'fail' || (await fire(unit, 'rail_decline', call)) !== undefined;
  return { challenge: challenge !== undefined, seconds: processing?.seconds, fails };
}

function nextStep({ challenge, seconds, fails }: Plan, { isAuthenticated }: Payment): Waiting | 'declined' | undefined {
  if (challenge && !isAuthenticated) return { status: 'requires_action', note: noteOf({ challenge, seconds, fails }) };
  if (seconds !== undefined) return { status: 'processing', seconds, note: noteOf({ fails }) };
  return fails ? 'declined' : undefined;
}

/** Stands between checkout and any rail, and misbehaves as the payment's sandbox has armed it to. */
export function withRailFaults(core: Core, rail: Rail): Rail {
  async function behaviour(payment: Payment, isNewMoney: boolean): Promise<Behaviour> {
    const { sandboxId, correlationId } = payment;
    if ((await findSandbox(core.store.read, sandboxId)).faults === null) return 'normal';
    return commitRecorded(core, sandboxId, (unit) => behaviourFor(unit, payment, isNewMoney), correlationId);
  }

  async function planFor(payment: Payment): Promise<Plan | undefined> {
    const { note, sandboxId, correlationId, call } = payment;
    if (note !== undefined)
      return note.startsWith(NOTE_PREFIX) ? (JSON.parse(note.slice(NOTE_PREFIX.length)) as Plan) : undefined;
    if (!call?.effects.length) return undefined;
    const sandbox = await findSandbox(core.store.read, sandboxId);
    if (waitingFault(sandbox, 'rail_challenge', call) < 0 && waitingFault(sandbox, 'rail_processing', call) < 0)
      return undefined;
    return commitRecorded(core, sandboxId, (unit) => firePlan(unit, payment), correlationId);
  }

  async function move<Result>(payment: Payment, send: () => Promise<Result>): Promise<Result | 'declined'> {
    const chosen = await behaviour(payment, true);
    if (chosen === 'decline') return 'declined';
    const result = await send();
    if (chosen === 'silent') throw new Error('The rail stayed silent, as it was armed to');
    return result;
  }

  return {
    ...rail,
    async confirmIntent(intentId, payment) {
      // The rail itself hears nothing until the plan has run its course, so a no or a failure takes no money.
      const plan = await planFor(payment);
      return (plan && nextStep(plan, payment)) ?? move(payment, () => rail.confirmIntent(intentId, payment));
    },
    // A fault can't decline a refund that the rail already has.
    refund: (intentId, refund) =>
      refund.note ? rail.refund(intentId, refund) : move(refund, () => rail.refund(intentId, refund)),
    async cancelIntent(intentId, payment) {
      // The simulation rail has no memory of its own, so it must be reminded of what it took.
      const wasTaken = (await behaviour(payment, false)) !== 'normal';
      return wasTaken && (await rail.confirmIntent(intentId, payment)) === 'succeeded'
        ? 'succeeded'
        : rail.cancelIntent(intentId, payment);
    },
  };
}
