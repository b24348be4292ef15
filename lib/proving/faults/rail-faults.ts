import { commitRecorded, type Unit } from '@/lib/ledger/append';
import type { Core } from '@/lib/ledger/core';
import type { Payment, Rail } from '@/lib/payments/rails/rail';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import { faultStateOf, fire, saveFaultState } from './armed';

type Behaviour = 'normal' | 'decline' | 'silent' | 'taken';

/** `taken` is a payment that went through in silence, and whose try has now come. */
async function behaviourFor(
  unit: Unit,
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

/** Stands between checkout and any rail, and misbehaves as the payment's sandbox has armed it to. */
export function withRailFaults(core: Core, rail: Rail): Rail {
  async function behaviour(payment: Payment, isNewMoney: boolean): Promise<Behaviour> {
    if ((await findSandbox(core.store.read, payment.sandboxId)).faults === null) return 'normal';
    return commitRecorded(
      core,
      payment.sandboxId,
      (unit) => behaviourFor(unit, payment, isNewMoney),
      payment.correlationId,
    );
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
    confirmIntent: (intentId, payment) => move(payment, () => rail.confirmIntent(intentId, payment)),
    refund: (intentId, refund) => move(refund, () => rail.refund(intentId, refund)),
    async cancelIntent(intentId, payment) {
      // The simulation rail has no memory of its own, so it must be reminded of what it took.
      const wasTaken = (await behaviour(payment, false)) !== 'normal';
      return wasTaken && (await rail.confirmIntent(intentId, payment)) === 'succeeded'
        ? 'succeeded'
        : rail.cancelIntent(intentId, payment);
    },
  };
}
