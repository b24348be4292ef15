import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { TRIP } from '../tests/support/flights';
import { beginSignIn, register } from '../tests/support/oauth';
import { expect, newSignInLink, test } from './support/fixtures';
import { alertOn, button, expectAccessible } from './support/page';

/** An MCP host that knows only an address, with the listener that its person is sent back to. */
async function mcpHost(address) {
  const listener = createServer((_request, response) => response.end('You can close this page.'));
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  listener.unref();
  const redirectUrl = `http://127.0.0.1:${listener.address().port}/callback`;
  const kept = {};
  const keep = (name) => (value) => void Object.assign(kept, { [name]: value });
  const authProvider = {
    redirectUrl,
    clientMetadata: { client_name: 'Sample <b>Host</b>', redirect_uris: [redirectUrl] },
    clientInformation: () => kept.client,
    saveClientInformation: keep('client'),
    tokens: () => kept.tokens,
    saveTokens: keep('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep('verifier'),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep('discovery'),
    redirectToAuthorization: keep('signInAt'),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL(address), { authProvider });
  return {
    kept,
    async connect() {
      const client = new Client({ name: 'sample-host', version: '1.0.0' });
      await client.connect(transport());
      return (name, input) => client.callTool({ name, arguments: input });
    },
    async cameBack(page) {
      await page.waitForURL(`${redirectUrl}?*`);
      return new URL(page.url()).searchParams;
    },
    finish: (answer) => transport().finishAuth(answer),
  };
}

test('the official MCP client signs in, buys under the cap and is refused above it', async ({
  page,
  sandbox,
  server,
  openAsOwner,
}) => {
  const host = await mcpHost(`${sandbox.base}/mcp`);
  const call = await host.connect();
  const [cheap, dear] = (await call('search_flights', TRIP)).structuredContent.options;
  await expect(call('create_checkout', { quote_id: cheap.id })).rejects.toThrow(UnauthorizedError);

  // The person is signed out at first, and the request survives their signing in.
  await page.context().clearCookies();
  await page.goto(host.kept.signInAt.href);
  await expect(button(page, 'Approve')).toHaveCount(0);
  await page.getByRole('main').getByRole('link', { name: 'Sign in as the operator' }).click();
  await page.getByLabel("Operator's sign-in link").fill(await newSignInLink(server));
  await button(page, 'Sign in as the operator').click();

  await expect(page.getByRole('main')).toContainText('Sample <b>Host</b>');
  await page.getByLabel('Spend cap').fill(cheap.total);
  await expect(button(page, 'Approve')).toBeEnabled();
  await expectAccessible(page);
  await button(page, 'Approve').click();
  await host.finish(await host.cameBack(page));

  const refusalOf = async (quote) =>
    JSON.parse((await call('create_checkout', { quote_id: quote.id })).content[0].text).error?.code;
  expect(await refusalOf(dear)).toBe('cap_exceeded');
  expect(await refusalOf(cheap)).toBeUndefined();

  await openAsOwner('/mandates');
  const row = page.getByRole('listitem').filter({ hasText: 'OAuth' });
  await expect(row).toContainText('Sample <b>Host</b>');
  await expect(row).toContainText('1 of 1 use taken');
  await button(row, 'Revoke').click();
  await button(page.getByRole('dialog'), /Revoke/).click();
  await expect(row).toContainText(/revoked/i);
  expect(await sandbox.call('flights', 'search_flights', TRIP, host.kept.tokens.access_token)).toMatchObject({
    status: 401,
  });
});

test('a host that signs in as it connects is told when its person cancels', async ({ page, sandbox, openAsOwner }) => {
  const host = await mcpHost(`${sandbox.base}/oauth/mcp?agents=flights,checkin`);
  await expect(host.connect()).rejects.toThrow(UnauthorizedError);
  await openAsOwner(`/oauth/authorize${host.kept.signInAt.search}`);
  await button(page, 'Cancel').click();
  expect((await host.cameBack(page)).get('error')).toBe('access_denied');
  expect(await sandbox.entries({ type: 'mandate.issued' })).toEqual([]);

  await openAsOwner(`/oauth/authorize${host.kept.signInAt.search}`);
  await button(page, 'Approve').click();
  await host.finish(await host.cameBack(page));
  const call = await host.connect();
  expect((await call('get_flight_details', { pnr: 'ABC123', last_name: 'Smith' })).structuredContent.flight).toBe(
    'BA245',
  );
});

test('a wrong redirect URI is refused on the page, which offers no way there', async ({
  page,
  sandbox,
  openAsOwner,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 400 .*oauth\/inspect/);
  const { client_id } = (await register(sandbox)).body;
  const { query } = await beginSignIn(sandbox, { client_id, redirect_uri: 'https://elsewhere.example/' });
  await openAsOwner(`/oauth/authorize?${query}`);
  await expect(alertOn(page)).toContainText('is not one that the client registered');
  await expect(page.locator('a[href^="https://elsewhere"]')).toHaveCount(0);
  await expect(button(page, 'Approve')).toHaveCount(0);
});
