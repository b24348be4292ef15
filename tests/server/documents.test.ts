import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { expect, inject, test } from 'vitest';
import { agentsByFamily } from '../support/agents';
import { publishedRoutes } from '../support/routes';
import { http, newSandbox } from '../support/sandbox';

const sandbox = await newSandbox(inject('routedServer'));
const { distinct: agents, repeats } = await agentsByFamily(sandbox);

test('/health names the mode, the rail and the instance that holds the badge', async () => {
  const { instance_id } = await sandbox.get('/.well-known/spiffe-svid.json');
  expect(await sandbox.get('/health')).toEqual({
    status: 'ok',
    mode: 'simulation',
    rail: 'explicit-simulation-payment',
    version: expect.any(String),
    instance_id,
  });
});

test("the card is the same at both paths, stays in its sandbox and doesn't age", async () => {
  const { body: card } = await http('GET', sandbox.cardUrl);
  expect(card.supportedInterfaces.map(({ url }) => url)).toEqual(
    expect.arrayContaining([`${sandbox.base}/a2a`, `${sandbox.base}/mcp`]),
  );
  expect(card.securitySchemes).toHaveProperty('bearer');
  expect(await sandbox.get('/.well-known/agent.json')).toEqual(card);
  expect(JSON.stringify(card.skills)).not.toMatch(/\d{4}-\d\d-\d\d/);
});

test('every operation is on its card, in OpenAPI and in llms.txt, with an example that fits and known refusals', async () => {
  const routes = await publishedRoutes(sandbox);
  const { text: guide } = await http('GET', `${sandbox.base}/llms.txt`);
  const { codes } = await sandbox.get('/reason-codes.json');
  for (const { id, operations } of repeats) {
    expect(guide).toContain(`${sandbox.base}/agents/${id}/mcp`);
    expect(routes.map(({ path }) => path)).toEqual(expect.arrayContaining(operations.map(({ path }) => path)));
  }
  for (const { id, operations } of agents) {
    const { skills } = await sandbox.get(`/agents/${id}/.well-known/agent-card.json`);
    for (const { name, path, refusals } of operations) {
      expect(skills.map((skill) => skill.id)).toContain(name);
      expect(guide).toContain(sandbox.base + path);
      expect(codes.map(({ code }) => code)).toEqual(expect.arrayContaining(refusals));
      const { schema, example } = routes.find((route) => route.path === path).content;
      expect(new AjvJsonSchemaValidator().getValidator(schema)(example).errorMessage).toBeUndefined();
    }
  }
});

test('reason codes have one shape, and steps 2 to 5 are the 401s', async () => {
  for (const reason of (await sandbox.get('/reason-codes.json')).codes) {
    expect(Object.keys(reason)).toEqual(['code', 'step', 'status', 'meaning', 'hint', 'retryable']);
    if (reason.step)
      expect([reason.code, reason.status === 401]).toEqual([reason.code, reason.step >= 2 && reason.step <= 5]);
  }
});

test('no published key has a private part', async () => {
  for (const path of [
    '/.well-known/jwks.json',
    '/.well-known/spiffe-bundle.json',
    '/.well-known/spiffe-svid.json',
    '/api/ledger/keys',
  ]) {
    const text = JSON.stringify(await sandbox.get(path));
    expect(text).toContain('"x":');
    expect(text).not.toMatch(/"d":|PRIVATE/);
  }
});
