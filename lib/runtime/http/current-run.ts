import { linksFor } from '@/lib/base/links';
import { Refusal } from '@/lib/base/refusal';
import type { Kernel, Requester } from '@/lib/kernel/invocation';
import type { RouteContext } from '@/lib/protocols/http/route';
import type { ToolChooser } from '@/lib/protocols/mcp/address';
import { handleMcp, withLiveCredential } from '@/lib/protocols/mcp/endpoint';
import { currentRun } from '@/lib/runs/report';
import type { InSandbox } from './run-tools';

/** The tools stay listed between runs, because a host lists them once, when it connects. */
const refusingEvery =
  (choose: ToolChooser, refusal: Refusal): ToolChooser =>
  (agents) => {
    const toolbox = choose(agents);
    return {
      ...toolbox,
      route: (operation, input) => ({ ...toolbox.route(operation, input), asked: { operation, refusal } }),
    };
  };

/** Lets any agent that the owner vouches for act in this sandbox's newest run until it ends, with that run's own credential. */
export function handleCurrentMcp(
  kernel: Kernel,
  choose: ToolChooser,
  inSandbox: InSandbox,
  context: RouteContext,
): Promise<Response> {
  const { requester } = context;
  return withLiveCredential(kernel, context, async (caller) => {
    if (!caller.vouched) {
      const refusal = new Refusal('authorization_denied', 'Only an agent that the owner vouches for may play a run.', {
        hint: 'Send an agent token from the Connect page.',
      });
      return handleMcp(kernel, refusingEvery(choose, refusal), context);
    }
    const current = await currentRun(kernel.store.read, requester.sandbox);
    if (!current) {
      const refusal = new Refusal(
        'state_conflict',
        'No run is under way at this address: the newest has ended, or none was started.',
        {
          hint: 'Tell your person, who starts one on the Scenarios page.',
        },
      );
      return handleMcp(kernel, refusingEvery(choose, refusal), context);
    }
    const inRun: Requester = {
      ...requester,
      sandbox: current.sandbox,
      links: linksFor(requester.links.origin, current.sandbox.id),
      authorization: `Bearer ${kernel.vault.unseal(current.run.sealedToken)}`,
    };
    return handleMcp(kernel, inSandbox(choose, current.sandbox), { ...context, requester: inRun });
  });
}
