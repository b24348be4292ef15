import type { NextRequest } from 'next/server';
import NextAuth, { type CookieOption, type NextAuthOptions, type User } from 'next-auth';
import CredentialsProvider from 'next-auth/providers/credentials';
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

function handle(request: NextRequest, context: { params: Promise<{ nextauth: string[] }> }): Promise<Response> {
  return NextAuth(request, context, authOptions());
}

export { handle as GET, handle as POST };
