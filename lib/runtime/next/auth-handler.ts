import type { NextRequest } from 'next/server';
import NextAuth, { type CookieOption, type NextAuthOptions, type User } from 'next-auth';
import CredentialsProvider from 'next-auth/providers/credentials';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import { type RefusalCode, refusalKind } from '@/lib/base/refusal-codes';
import { sharedRuntime } from './shared-runtime';

/** next-auth shows the message of what `authorize` throws, and nothing else. */
function asUser(result: { person: string } | { problem: string }): User {
  if ('problem' in result) throw new Error(result.problem);
  return { id: result.person, name: result.person };
}

function authOptions(): NextAuthOptions {
  const { sessions, pages } = sharedRuntime();
  const cookie = (name: string): CookieOption => ({
    name: `${sessions.cookiePrefix}.${name}`,
    options: { httpOnly: true, sameSite: 'lax', path: '/', secure: sessions.secure },
  });
  return {
    secret: sessions.secret,
    session: { strategy: 'jwt', maxAge: sessions.maxAgeSeconds },
    cookies: {
      sessionToken: cookie('session-token'),
      csrfToken: cookie('csrf-token'),
      callbackUrl: cookie('callback-url'),
    },
    pages: { signIn: '/signin', error: '/signin' },
    providers: [
      CredentialsProvider({
        id: 'operator',
        credentials: { code: { type: 'text' } },
        authorize: async (credentials) => asUser(await pages.signInOperator(String(credentials?.code))),
      }),
      CredentialsProvider({
        id: 'guest',
        credentials: {},
        authorize: async (_credentials, request) => asUser(await pages.signInGuest(request.headers ?? {})),
      }),
    ],
  };
}

function refuse(code: RefusalCode, message: string, hint: string): Response {
  const error = new Refusal(code, message, { hint }).describe(sharedRuntime().kernel.newId('cor'));
  return Response.json({ error }, { status: refusalKind(code).status });
}

/** next-auth reads a body of any size, and answers a malformed request with a 500. */
async function handle(request: NextRequest, context: { params: Promise<{ nextauth: string[] }> }): Promise<Response> {
  const hint = 'Sign in on the page at /signin.';
  if (request.headers.has('transfer-encoding') || Number(request.headers.get('content-length')) > LIMITS.bodyBytes) {
    return refuse('body_too_large', `The body must have a Content-Length of at most ${LIMITS.bodyBytes} bytes.`, hint);
  }
  const response: Response | undefined = await NextAuth(request, context, authOptions()).catch(() => undefined);
  return response && response.status < 500
    ? response
    : refuse('request_invalid', 'This is not a well-formed sign-in request.', hint);
}

export { handle as GET, handle as POST };
