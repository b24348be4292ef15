import { Ajv2020 } from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { expect, inject, test } from 'vitest';
import { buyFlight } from '../support/flights';
import { newSandbox, succeeded } from '../support/sandbox';

const sandbox = await newSandbox(inject('server'));
const { paths, components } = await sandbox.get('/openapi.json');

const actions = Object.entries(paths)
  .filter(([path]) => path.startsWith('/api/control/'))
  .flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { responses }]) => ({
      route: `${method.toUpperCase()} ${path.slice('/api/control'.length)}`,
      schema: (responses[200] ?? responses[201]).content?.['application/json'].schema,
    })),
  );

/** Published schemas are open, so that fields can be added. Closing them finds a field that one leaves out. */
const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_key, value) =>
    value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value,
  );

async function expectAsDescribed(route, { id = '', body = undefined } = {}) {
  const [method, path] = route.split(' ');
  const answer = succeeded(await sandbox.control(method, path.replace('{id}', id), body));
  const ajv = addFormats(new Ajv2020({ strict: false }));
  ajv.validate(closed(actions.find((action) => action.route === route).schema), answer);
  expect([route, ajv.errors]).toEqual([route, null]);
  return answer;
}

test('OpenAPI describes the answer of every control action', () => {
  expect(actions.length).toBeGreaterThan(40);
  expect(actions.filter(({ schema }) => !schema?.required?.length)).toEqual([]);
});

test("OpenAPI describes UCP's business outcomes and protocol errors", async () => {
  const { token } = succeeded(await sandbox.control('POST', '/tokens', {}));
  const { responses } = paths['/checkout-sessions'].post;
  for (const [bearer, status] of [
    [token, 200],
    ['none', 401],
  ]) {
    const answer = await fetch(`${sandbox.base}/checkout-sessions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' },
      body: JSON.stringify({ line_items: [{ item: { id: 'unknown' }, quantity: 1 }] }),
    });
    const { schema } = (responses[answer.status] ?? responses.default).content['application/json'];
    const ajv = new Ajv2020({ strict: false });
    ajv.validate({ ...schema, components }, await answer.json());
    expect([answer.status, ajv.errors]).toEqual([status, null]);
  }
});

test('answers have exactly the fields that OpenAPI gives them', async () => {
  const { mandate, dearer, token } = await buyFlight(sandbox);
  const { consent_id } = succeeded(await sandbox.call('wallet', 'request_mandate', { quote_id: dearer.id }, token));
  await expectAsDescribed('POST /consents/{id}', { id: consent_id, body: { decision: 'deny' } });
  await expectAsDescribed('POST /signers/revoke', { body: { issuer: 'https://agent.example.com' } });
  await expectAsDescribed('PUT /faults', { body: { faults: [{ fault: 'delay' }] } });
  await expectAsDescribed('POST /tokens', { body: {} });
  await expectAsDescribed('POST /runs', { body: { scenario: 'flight-basic' } });
  await expectAsDescribed('DELETE /mandates/{id}', { id: mandate.id });
  for (const { route } of actions.filter(({ route }) => /^GET [^{]+$/.test(route) && route !== 'GET /over-limit'))
    await expectAsDescribed(route);
  await expectAsDescribed('POST /reset');
});
