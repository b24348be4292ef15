import { z } from 'zod';
import { OAuthRefusal } from '@/lib/authority/oauth/error';
import { approveRequest } from '@/lib/authority/oauth/grants';
import {
  type AuthorizationRequest,
  authorizationView,
  readAuthorizationRequest,
  viewAuthorization,
} from '@/lib/authority/oauth/requests';
import { LIMITS } from '@/lib/base/limits';
import { verbatimField } from '@/lib/kernel/input/fields';
import { type ControlContext, defineAction } from './action';
import { budgetFields } from './credential-actions';

const query = verbatimField('The query string that the host opened /oauth/authorize with.', LIMITS.oauthQueryLength);

const redirect = z.object({ redirect_to: z.string().describe("Where to send the person's browser.") });

const requestOf = (
  { core, fetchPolicy, sandbox, links }: ControlContext,
  text: string,
): Promise<AuthorizationRequest> => readAuthorizationRequest(core, fetchPolicy, { sandboxId: sandbox.id, links }, text);

export const oauthActions = [
  defineAction({
    method: 'POST',
    path: '/oauth/inspect',
    summary: 'See which client an authorization request is from',
    access: 'owner',
    input: z.object({ query }),
    output: authorizationView,
    handle: async (context, input) => viewAuthorization(await requestOf(context, input.query)),
  }),
  defineAction({
    method: 'POST',
    path: '/oauth/approve',
    summary: 'Grant an authorization request a mandate, and get the address that carries its code',
    access: 'owner',
    status: 201,
    input: z.object({ query, ...budgetFields }),
    output: redirect.extend({ mandate_id: z.string() }),
    handle: async (context, { query: text, ...terms }) =>
      approveRequest(context.core, context.sandbox.id, await requestOf(context, text), terms),
  }),
  defineAction({
    method: 'POST',
    path: '/oauth/deny',
    summary: 'Get the address that tells a client no',
    access: 'owner',
    input: z.object({ query }),
    output: redirect,
    handle: async (context, input) => ({
      redirect_to: (await requestOf(context, input.query)).answer(
        new OAuthRefusal('access_denied', 'The person said no.').wire,
      ),
    }),
  }),
];
