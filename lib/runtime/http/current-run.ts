import { type Links, linksFor } from '@/lib/base/links';
import { Refusal } from '@/lib/base/refusal';
import { type Caller, identified } from '@/lib/kernel/call';
import type { Kernel, Requester } from '@/lib/kernel/invocation';
import type { Service } from '@/lib/kernel/operation';
import type { Route } from '@/lib/protocols/http/route';
import { chooseAmong, type ToolChooser } from '@/lib/protocols/mcp/address';
import { handleMcp, withLiveCredential } from '@/lib/protocols/mcp/endpoint';
import { runOf } from '@/lib/runs/run';

const CURRENT = '/current';
const ALL_TOOLS = '/agents/all/mcp';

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

/** The caller as the agent of the run that its token is bound to, or else of the newest unbound one. An older run never takes its place. */
async function enter({ store, vault }: Kernel, requester: Requester, caller: Caller): Promise<Requester | Refusal> {
  if (caller.lapse) return caller.lapse;
  if (!caller.vouched) {
    return new Refusal('authorization_denied', 'Only an agent that the owner vouches for may play a run.', {
      hint: 'Send an agent token from the Connect page.',
    });
  }
  const { id: parentId, currentRunId } = requester.sandbox;
  const bound = (await store.read.token.findUnique({ where: { id: caller.authorizationId } }))?.runId;
  const id = bound ?? currentRunId;
  const sandbox = id === null ? null : await store.read.sandbox.findUnique({ where: { id, parentId } });
  const run = sandbox && runOf(sandbox);
  if (!sandbox || !run || run.end) {
    const why = bound ? 'the one that this token is bound to has ended' : 'the newest has ended, or none was started';
    return new Refusal('state_conflict', `No run is under way at this address: ${why}.`, {
      hint: 'Tell your person, who starts one on the Scenarios page.',
    });
  }
  const links = linksFor(requester.links.origin, sandbox.id);
  return { ...requester, sandbox, links, authorization: `Bearer ${vault.unseal(run.sealedToken)}` };
}

/** A card or a profile must lead back to the fixed address, since its reader's token works nowhere else. */
const leadingBack = (inRun: Links, { base }: Links): Links => ({ ...inRun, base: base + CURRENT });

/** Every path that agents call, again below /current, where it acts in the caller's run with that run's own credential. */
export function currentRoutes(kernel: Kernel, routes: Route[], services: readonly Service[]): Route[] {
  const everyTool = chooseAmong(services);
  const handlerOf =
    ({ path, protocol, handle }: Route): Route['handle'] =>
    async (context) => {
      const { requester } = context;
      const serve = async (caller: Caller): Promise<Response> => {
        const inRun = await enter(kernel, requester, caller);
        if (inRun instanceof Refusal) {
          if (path === ALL_TOOLS) return handleMcp(kernel, refusingEvery(everyTool, inRun), context);
          throw inRun;
        }
        const links = path.includes('/.well-known/') ? leadingBack(inRun.links, requester.links) : inRun.links;
        return handle({ ...context, requester: { ...inRun, links } });
      };
      if (protocol === 'mcp') return withLiveCredential(kernel, context, serve);
      return serve(identified({ caller: await kernel.identify(requester) }));
    };
  return routes.flatMap((route) => {
    if (route.path === '/mcp' || route.path === '/oauth/mcp') return [];
    const paths = route.path === ALL_TOOLS ? [route.path, '/mcp'] : [route.path];
    return paths.map((path) => ({ ...route, path: CURRENT + path, handle: handlerOf(route) }));
  });
}
