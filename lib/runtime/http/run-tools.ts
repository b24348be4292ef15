import type { SandboxRow } from '@/lib/db/client';
import type { Kernel } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import type { Seller } from '@/lib/payments/seller';
import { isNamedIn, type ToolChooser } from '@/lib/protocols/mcp/address';
import { withCheckoutTools } from '@/lib/protocols/ucp/beside-tools';
import { bindingsOf } from '@/lib/protocols/ucp/binding';
import { runOf } from '@/lib/runs/run';
import { sellersPaidBySession } from '@/lib/runs/session-sellers';

/** Gives the tools of a combined server in one sandbox. */
export type InSandbox = (choose: ToolChooser, sandbox: SandboxRow) => ToolChooser;

/** A run that must be paid through UCP gets UCP's checkout among its tools. No other pays the tokens for it. */
export function addingUcpInRuns({ keys }: Kernel, services: readonly Service[], sellers: readonly Seller[]): InSandbox {
  return (choose, sandbox) => {
    const run = runOf(sandbox);
    const bindings = (run ? sellersPaidBySession(run, sellers) : []).flatMap((seller) => bindingsOf(services, seller));
    if (bindings.length === 0) return choose;
    return (agents) =>
      withCheckoutTools(
        keys,
        choose(agents),
        bindings.filter(({ service }) => !agents || isNamedIn(agents, service)),
      );
  };
}
