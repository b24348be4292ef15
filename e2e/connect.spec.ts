import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { setUpSnippets } from '@/components/connect/snippets';
import { http } from '../tests/support/sandbox';
import { CHECK_IN } from './support/consent';
import { expect, test } from './support/fixtures';
import { alertOn, button, card, copiedBy, open } from './support/page';

const run = async (program: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)(program, args)).stdout;

test('a token is masked on screen, whole in the copied set-up, and can be revoked', async ({ page, openAsOwner }) => {
  await openAsOwner('/connect');
  await page.getByLabel('Agent name').fill('scout');
  await button(page, 'Issue token').click();
  const token = await copiedBy(button(page, 'Copy token'));
  const command = await copiedBy(button(page, 'Copy Terminal'));
  expect(command).toContain(token);
  expect(await page.content()).not.toContain(token);
  expect(JSON.parse(await run('sh', '-c', command)).options).toHaveLength(2);

  await button(page.getByRole('row', { name: /scout/ }), 'Revoke').click();
  await button(page, 'Revoke token').click();
  await expect(page.getByRole('row', { name: /scout/ })).toContainText('Revoked');
  expect(JSON.parse(await run('sh', '-c', command)).error.code).toBe('identity_revoked');
});

test('the SDK set-ups run as they are, as the agent that the token names', async ({ sandbox }) => {
  const { token } = await sandbox.token({ subject: 'scout' });
  for (const { id, code } of setUpSnippets({ baseUrl: sandbox.base, token, date: '2027-03-05' })) {
    if (id !== 'a2a' && id !== 'mcp') continue;
    expect(JSON.parse(await run(process.execPath, '--input-type=module', '-e', code)).options).toHaveLength(2);
  }
  const quotes = await sandbox.entries({ type: 'quote.created' });
  expect(quotes.map(({ facts }) => facts.actor)).toEqual(Array(4).fill('scout'));
});

test("an editor's set-up names a server that answers to its token", async ({ sandbox }) => {
  const { token } = await sandbox.token({ subject: 'editor' });
  const files = setUpSnippets({ baseUrl: sandbox.base, token, date: '2027-03-05' }).filter(({ place }) =>
    place.endsWith('/mcp.json'),
  );
  const params = {
    name: 'search_flights',
    arguments: { origin: 'MAD', destination: 'LHR', departure_date: '2027-03-05' },
  };
  for (const { code } of files) {
    const file = JSON.parse(code);
    const { url, headers } = (file.mcpServers ?? file.servers).fareground;
    await http('POST', url, { headers, body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params } });
  }
  const quotes = await sandbox.entries({ type: 'quote.created' });
  expect(quotes.map(({ facts }) => facts.actor)).toEqual(Array(4).fill('editor'));
});

test("Claude Code's command gives a shell's arguments that name a server which answers to its token", async ({
  sandbox,
}) => {
  const { token } = await sandbox.token({ subject: 'terminal' });
  const snippets = setUpSnippets({ baseUrl: sandbox.base, token, date: '2027-03-05' });
  const command = snippets.find(({ id }) => id === 'claude-code')?.code;
  // A shell function stands in for the program, and prints what it was given.
  const words = (await run('sh', '-c', `claude() { printf '%s\\n' "$@"; }\n${command}`)).trim().split('\n');
  const [url, , header = ''] = words.splice(5);
  expect(words).toEqual(['mcp', 'add', '--transport', 'http', 'fareground']);

  const params = { name: 'request_consent', arguments: CHECK_IN };
  const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params };
  await http('POST', url, { headers: Object.fromEntries([header.split(': ')]), body });
  expect(await sandbox.entries({ type: 'consent.requested' })).toMatchObject([{ facts: { actor: 'terminal' } }]);
});

test('the console sends its form, and its curl survives a shell', async ({ page, sandbox, openAsOwner }) => {
  await openAsOwner('/connect');
  const panel = card(page, 'Try an operation');
  await expect(panel.getByLabel('departure_date')).toHaveValue('2027-03-05');
  await panel.getByLabel('adults').fill('2');
  await button(panel, 'Send').click();
  await expect(panel.getByRole('figure')).toContainText('"basis": "cheapest"');
  expect((await sandbox.entries({ type: 'quote.created' }))[0].facts.item).toContain('2 adults');

  await panel.getByLabel('origin').fill(`O'HARE"$HOME`);
  await button(panel, 'Send').click();
  await expect(alertOn(page)).toContainText('request_invalid');
  await panel.getByRole('tab', { name: 'curl' }).click();
  const { error } = JSON.parse(await run('sh', '-c', await copiedBy(button(panel, 'Copy curl'))));
  await expect(alertOn(page)).toContainText(error.message);
});

test("the page's own token is kept, and replaced once it is revoked", async ({ page, sandbox, openAsOwner }) => {
  async function search(): Promise<void> {
    await openAsOwner('/connect');
    await button(page, 'Send').click();
    await expect(page.getByRole('figure', { name: 'Answer' })).toContainText('"options"');
  }
  await search();
  await search();
  const issued = await sandbox.entries({ type: 'token.issued' });
  expect(issued).toHaveLength(1);

  await sandbox.control('DELETE', `/tokens/${issued[0].facts.token_id}`);
  await search();
  expect(await sandbox.entries({ type: 'token.issued' })).toHaveLength(2);
});

test('the console builds nested objects, lists and choices from a schema', async ({ page, sandbox }) => {
  const guest = { type: 'object', properties: { name: { type: 'string' }, age: { type: 'integer' } } };
  const properties = {
    stay: {
      type: 'object',
      properties: { board: { type: 'string', enum: ['room', 'half'] }, pets: { type: 'boolean' } },
    },
    guests: { type: 'array', items: guest },
    untouched: guest,
    extras: { type: 'object' },
  };
  const operation = {
    name: 'book',
    title: 'Book',
    path: '/agents/inn/book',
    input_schema: { type: 'object', properties },
    example: { guests: [{ name: 'First' }] },
  };
  await page.route('**/api/agents', (route) =>
    route.fulfill({ json: { agents: [{ id: 'inn', name: 'Inn', operations: [operation] }] } }),
  );
  await open(page, `${sandbox.base}/connect`);

  await page.getByLabel('board').selectOption('half');
  await page.getByLabel('pets').selectOption('false');
  await page.getByLabel('extras').fill('{"cot": 1}');
  await button(page, 'Add to guests').click();
  const added = page.getByRole('group', { name: 'guests[1]' });
  await added.getByLabel('name').fill('007');
  await added.getByLabel('age').fill('41');
  await button(page, 'Remove guests[0]').click();

  const [request] = await Promise.all([page.waitForRequest('**/agents/inn/book'), button(page, 'Send').click()]);
  expect(request.postDataJSON()).toEqual({
    stay: { board: 'half', pets: false },
    guests: [{ name: '007', age: 41 }],
    extras: { cot: 1 },
  });
});

test('the console lists the operations of venues once, and calls the chosen venue', async ({ page, sandbox }) => {
  await open(page, `${sandbox.base}/connect`);
  await expect(page.getByRole('option', { name: /check-availability/ })).toHaveCount(1);
  await page.getByLabel('Operation', { exact: true }).selectOption({ label: 'venue / check-availability' });
  const [path] = await page.getByLabel('Venue', { exact: true }).selectOption({ index: 8 });
  const [answer] = await Promise.all([page.waitForResponse('**/check-availability'), button(page, 'Send').click()]);
  expect([answer.url(), answer.status()]).toEqual([sandbox.base + path, 200]);
});
