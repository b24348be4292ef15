const cookiesOf = (response) => response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);

/** Signs in as a browser does, as `operator` with a link's `code` or as `guest`. `person` is undefined when refused. */
export async function signIn(server, provider, fields = {}, held = '') {
  const auth = `${server.url}/api/auth`;
  const csrf = await fetch(`${auth}/csrf`);
  const answer = await fetch(`${auth}/callback/${provider}`, {
    method: 'POST',
    headers: { cookie: [...cookiesOf(csrf), held].join('; ') },
    body: new URLSearchParams({ ...(await csrf.json()), ...fields, json: 'true' }),
    redirect: 'manual',
  });
  const cookie = cookiesOf(answer).join('; ');
  const session = await (await fetch(`${auth}/session`, { headers: { cookie } })).json();
  return { cookie, setCookie: answer.headers.getSetCookie(), person: session.user?.name };
}

export const codeOf = (link) => ({ code: new URL(link).searchParams.get('code') });

export async function signOut(server, cookie) {
  const csrf = await fetch(`${server.url}/api/auth/csrf`);
  return fetch(`${server.url}/api/auth/signout`, {
    method: 'POST',
    headers: { cookie: [...cookiesOf(csrf), cookie].join('; ') },
    body: new URLSearchParams({ ...(await csrf.json()), json: 'true' }),
  });
}

/** The cookie that a browser holds after its session has been renewed. */
export const renewed = async (server, cookie) =>
  cookiesOf(await fetch(`${server.url}/api/auth/session`, { headers: { cookie } })).find((one) =>
    /session-token/.test(one),
  );
