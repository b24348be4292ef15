import { sandboxTime } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest, quoted, Refusal } from '@/lib/base/refusal';
import { parseInput } from '@/lib/kernel/input/parse';
import { jsonSchemaOf } from '@/lib/kernel/schemas';
import type { DescribedRoute } from '@/lib/protocols/documents/openapi';
import { isGzip, jsonBodyOf, queryOf, readBytes, unzipped } from '@/lib/protocols/http/body';
import { json } from '@/lib/protocols/http/respond';
import type { Method, Route, RouteContext } from '@/lib/protocols/http/route';
import { witnessIntrusion } from '@/lib/runs/intrusion';
import { findSandbox } from '@/lib/sandbox/sandboxes';
import { loadingQueue } from '@/lib/services/shop/catalog/catalog';
import { checkFitsInMemory } from '@/lib/services/shop/catalog/memory';
import type { ControlAction, ControlContext, ControlParts } from './action';
import { assistantActions } from './assistant-actions';
import { catalogActions } from './catalog-actions';
import { checkoutActions } from './checkout-actions';
import { consentActions } from './consent-actions';
import { credentialActions } from './credential-actions';
import { explorationActions } from './exploration-actions';
import { faultActions } from './fault-actions';
import { checkOneLongText } from './large-json';
import { oauthActions } from './oauth-actions';
import { openMandateActions } from './open-mandate-actions';
import { orderActions } from './order-actions';
import { type OwnerSignIn, principalOf } from './principal';
import { runActions } from './run-actions';
import { sandboxActions } from './sandbox-actions';
import { storeActions } from './store-actions';
import { trafficActions } from './traffic-actions';
import { trustActions } from './trust-actions';

export const CONTROL_PREFIX = '/api/control';

const USUAL_GZIP_RATIO = 10;

/** By method and path below the prefix, as their callers name them. */
const ACTIONS = {
  ...sandboxActions,
  ...credentialActions,
  ...openMandateActions,
  ...oauthActions,
  ...checkoutActions,
  ...orderActions,
  ...catalogActions,
  ...storeActions,
  ...consentActions,
  ...trustActions,
  ...faultActions,
  ...runActions,
  ...explorationActions,
  ...trafficActions,
  ...assistantActions,
};

export type ControlActions = typeof ACTIONS;

const ENDPOINTS = Object.entries<ControlAction>(ACTIONS).map(([route, action]) => {
  const [method, path] = route.split(' ') as [Method, string];
  return { ...action, method, path: CONTROL_PREFIX + path };
});

async function checkAccess({ access }: ControlAction, { core, principal, sandbox, id }: ControlContext): Promise<void> {
  if (access === 'operator') {
    if (!principal.isOperator)
      throw new Refusal('owner_required', 'Only the operator can do this.', {
        hint: 'Send the operator key as the bearer.',
      });
  } else if (!principal.owns(access === 'named-owner' ? await findSandbox(core.store.read, id) : sandbox)) {
    throw new Refusal('owner_required', 'You do not own this sandbox.');
  }
}

/** If a misspelt `preview` were ignored, a file that was only to be read would be put to use. */
function refuseUnknown(given: string[], known: string[]): void {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw invalidRequest(`The query has ${quoted(unknown)}, and can have only ${known.join(', ')}.`);
}

function readInput(
  { input, example, method, fileBytes }: (typeof ENDPOINTS)[number],
  { request, requester }: RouteContext,
  body: Buffer,
): { value: Record<string, unknown>; warnings: string[] } {
  if (!input) return { value: {}, warnings: [] };
  if (fileBytes) refuseUnknown(Object.keys(queryOf(request)), Object.keys(input.shape));
  // A query string is all strings, so reading its numbers is no repair.
  if (method === 'GET' || fileBytes) return { ...parseInput(input, queryOf(request), { strict: false }), warnings: [] };
  const { value, repairs } = jsonBodyOf(request, body);
  return parseInput(input, value, { strict: requester.sandbox.strict, repairs, example: example && (() => example) });
}

export function controlRoutes(parts: ControlParts, signIn: OwnerSignIn): Route[] {
  const inTurn = loadingQueue();
  return ENDPOINTS.map((action) => ({
    method: action.method,
    path: action.path,
    isPrivate: true,
    async handle(route) {
      const { sandbox, links } = route.requester;
      const principal = await principalOf(parts.core.store.read, signIn, route).catch(async (error: unknown) => {
        if (error instanceof Refusal && !route.request.headers.get('cookie'))
          await witnessIntrusion(parts.core, route.requester, `${action.method} ${action.path}`, error);
        throw error;
      });
      const context = {
        ...parts,
        sandbox,
        links,
        principal,
        now: sandboxTime(sandbox, parts.core.clock()),
        id: route.params.id ?? '',
      };
      await checkAccess(action, context);
      const { input, method, fileBytes, bodyBytes } = action;
      const sent = input && method !== 'GET' ? await readBytes(route.request, fileBytes ?? bodyBytes) : Buffer.alloc(0);
      const respond = async (body: Buffer): Promise<Response> => {
        const { value, warnings } = readInput(action, route, body);
        const answer = await action.handle({ ...context, file: fileBytes ? body : undefined }, value);
        // A run has warnings of its own, which are part of its verdict.
        return json(warnings.length > 0 ? { warnings, ...answer } : answer, action.status);
      };
      if (fileBytes && isGzip(sent)) {
        return inTurn(sent.length * USUAL_GZIP_RATIO, async () => {
          const file = await unzipped(sent, fileBytes);
          checkFitsInMemory(file.length, 0);
          return respond(file);
        });
      }
      if (sent.length <= LIMITS.bodyBytes) return respond(sent);
      if (!fileBytes) checkOneLongText(sent);
      // A catalogue inside JSON is also held as that text, and again while its scenario is hashed.
      checkFitsInMemory(sent.length * (fileBytes ? 1 : 3), 0);
      return inTurn(sent.length, () => respond(sent));
    },
  }));
}

export function describeControlRoutes(): DescribedRoute[] {
  return ENDPOINTS.map(({ method, path, summary, input, output, status, fileBytes }) => ({
    takesFile: fileBytes !== undefined,
    method,
    path,
    tag: 'control',
    summary,
    input: input && jsonSchemaOf(input),
    output: jsonSchemaOf(output),
    status,
    security: 'owner',
  }));
}
