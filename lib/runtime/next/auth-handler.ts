import type { NextRequest } from 'next/server';
import NextAuth, { type CookieOption, type NextAuthOptions, type User } from 'next-auth';
import CredentialsProvider from 'next-auth/providers/credentials';
import { LIMITS } from '@/lib/base/limits';
import { Refusal, type RefusalCode, refusalKind } from '@/lib/base/refusal';
import { CLIENT_HEADER } from '@/lib/runtime/http/origins';
import type { SignedIn } from '@/lib/runtime/sessions';
import { sharedRuntime } from './shared-runtime';

/** next-auth shows the message of what `authorize` throws, and nothing else. */
function asUser(result: SignedIn | { problem: string }): User & { sid: string } {
  if ('problem' in result) throw new Error(result.problem);
  return { id: result.person, name: result.person, sid: result.id };
}

function authOptions(request: NextRequest, held: SignedIn | undefined, onSignOut: () => void): NextAuthOptions {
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
    callbacks: {
      jwt({ token, user, trigger }) {
        if (trigger === 'signIn' && 'sid' in user) return { ...token, sid: user.sid };
        // Throwing is what makes next-auth clear a cookie instead of renewing it.
        if (!held) throw new Error('The session has been signed out');
        return token;
      },
    },
    events: { signOut: onSignOut },
    pages: { signIn: '/signin', error: '/signin' },
    providers: [
      CredentialsProvider({
        id: 'operator',
        credentials: { code: { type: 'text' } },
        authorize: async (credentials) => asUser(await pages.signInOperator(String(credentials?.code), held)),
      }),
      CredentialsProvider({
        id: 'guest',
        credentials: {},
        authorize: async () => asUser(await pages.signInGuest(request.headers.get(CLIENT_HEADER) ?? '', held)),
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
  const { sessions } = sharedRuntime();
  try {
    const held = await sessions.signedIn(request.headers);
    let isLeaving = false;
    const options = authOptions(request, held, () => {
      isLeaving = true;
    });
    const response: Response | undefined = await NextAuth(request, context, options).catch(() => undefined);
    // Not in next-auth's event, whose failure it would hide and clear the cookie all the same.
    if (isLeaving && held) await sessions.end(held);
    return response && response.status < 500
      ? response
      : refuse('request_invalid', 'This is not a well-formed sign-in request.', hint);
  } catch {
    return refuse('service_unavailable', 'The database is not answering, so the session is as it was.', 'Try again.');
  }
}

export { handle as GET, handle as POST };
