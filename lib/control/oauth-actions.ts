import { z } from 'zod';
import { mandateView, revokeMandate, viewMandate } from '@/lib/authority/mandates';
import { OAuthRefusal } from '@/lib/authority/oauth/error';
import { approveRequest, firstGrantId } from '@/lib/authority/oauth/grants';
import {
  type AuthorizationRequest,
  authorizationView,
  readAuthorizationRequest,
  viewAuthorization,
} from '@/lib/authority/oauth/requests';
import { LIMITS } from '@/lib/base/limits';
import type { MandateRow } from '@/lib/db/client';
import { verbatimField } from '@/lib/kernel/input/fields';
import { type ControlContext, ownerAction } from './action';
import { budgetFields } from './credential-actions';

const query = verbatimField('The query string that the host opened /oauth/authorize with.', LIMITS.oauthQueryLength);

const redirect = z.object({ redirect_to: z.string().describe("Where to send the person's browser.") });

const requestOf = (
  { core, fetchPolicy, sandbox, links }: ControlContext,
  text: string,
): Promise<AuthorizationRequest> => readAuthorizationRequest(core, fetchPolicy, { sandboxId: sandbox.id, links }, text);

async function grantOf({ core, sandbox }: ControlContext, request: AuthorizationRequest): Promise<MandateRow | null> {
  const id = firstGrantId(core, sandbox.id, request);
  return id === undefined ? null : core.store.read.mandate.findUnique({ where: { id } });
}

/** Back or a second tab can show a person a request that they have answered. A script that repeats itself means to. */
const answersOnce = ({ principal }: ControlContext): boolean => principal.via === 'browser';

export const oauthActions = {
  'POST /oauth/inspect': ownerAction({
    summary: 'See which client an authorization request is from',
    input: z.object({ query }),
    output: authorizationView.extend({
      mandate: mandateView.nullable().describe('What it was granted, if it has been.'),
    }),
    async handle(context, input) {
      const request = await requestOf(context, input.query);
      const granted = await grantOf(context, request);
      return { ...viewAuthorization(request), mandate: granted && viewMandate(granted, context.now) };
    },
  }),
  'POST /oauth/approve': ownerAction({
    summary: 'Grant an authorization request a mandate, and get the address that carries its code',
    status: 201,
    input: z.object({ query, ...budgetFields }),
    output: redirect.extend({ mandate_id: z.string() }),
    handle: async (context, { query: text, ...terms }) =>
      approveRequest(context.core, context.sandbox.id, await requestOf(context, text), terms, {
        once: answersOnce(context),
      }),
  }),
  'POST /oauth/deny': ownerAction({
    summary: 'Get the address that tells a client no',
    input: z.object({ query }),
    output: redirect,
    async handle(context, input) {
      const request = await requestOf(context, input.query);
      const granted = answersOnce(context) && (await grantOf(context, request));
      if (granted) await revokeMandate(context.core, context.sandbox.id, granted.id);
      return { redirect_to: request.answer(new OAuthRefusal('access_denied', 'The person said no.').wire) };
    },
  }),
};
