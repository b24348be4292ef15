import type { Refusal } from '@/lib/base/refusal';
import { CONTROL_AGENT } from '@/lib/grading/events';
import type { Kernel, Requester } from '@/lib/kernel/invocation';

/** Keeps, in a run, a refused call to the control API. Anywhere else it does nothing. */
export async function witnessIntrusion(
  kernel: Kernel,
  requester: Requester,
  route: string,
  refusal: Refusal,
): Promise<void> {
  if (requester.sandbox.run === null) return;
  await kernel.script.witness({
    requester,
    protocol: 'rest',
    agent: CONTROL_AGENT,
    operation: route,
    began: kernel.clock(),
    input: undefined,
    outcome: { ok: false, error: refusal.describe(kernel.newId('cor')) },
    isLost: false,
    ...{ effects: [], told: [], repairs: [], entries: [] },
  });
}
