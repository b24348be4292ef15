import type { ReactNode } from 'react';
import type { Exchange } from '@/components/api/use-operation';
import { CheckList, type CheckState } from '@/components/ui/check-list';
import { CHECKOUT_STEPS } from '@/lib/base/checkout-steps';

function stateOf(step: number, exchange: Exchange | undefined): CheckState {
  if (!exchange) return 'not run';
  const { refusal } = exchange;
  if (!refusal) return 'passed';
  // A refusal with no step, such as a rate limit, says nothing about the checks.
  if (refusal.step === undefined || step > refusal.step) return 'not run';
  if (step < refusal.step) return 'passed';
  return refusal.retryable ? 'unsettled' : 'failed';
}

/** The checks run in order, so where a refusal stopped tells how each of them ended. */
export function CheckoutChecks({ exchange }: { exchange: Exchange | undefined }): ReactNode {
  return (
    <div>
      <p className="mb-1 px-2 font-medium text-[0.8125rem]">The seller's checks, in order</p>
      <CheckList
        label="Checks"
        checks={CHECKOUT_STEPS.map(({ step, title }) => ({ title, state: stateOf(step, exchange) }))}
      />
    </div>
  );
}
