import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { expect, inject, test } from 'vitest';
import { agentsByFamily } from '../support/agents';
import { filledExample, fillPlaceholders, PREPARE } from '../support/examples';
import { TRIP } from '../support/flights';
import { lastEntry } from '../support/ledger';
import { bodyOfTask, PROTOCOLS, sendPart, textPart } from '../support/rpc';
import { newSandbox } from '../support/sandbox';

const server = inject('server');
const { distinct } = await agentsByFamily(await newSandbox(server));
const operations = distinct.flatMap((agent) =>
  agent.operations.map((operation) => [agent.id, operation.name, operation]),
);

const hasPlaceholder = ({ example }) => /<\w+>/.test(JSON.stringify(example));

/** Sandboxes share a frozen clock and a seed, so only ids, hashes and signatures may differ. */
const comparable = (output) =>
  JSON.stringify(output)
    .replace(/eyJ[\w-]+\.[\w-]+\.[\w-]+/g, 'JWS')
    .replace(/"sig":"[\w-]{86}"/g, '"sig":"SIGNATURE"')
    .replace(/(?<="pnr":"|booking )[A-Z\d]{5}[A-Z]\b/g, 'PNR')
    .replace(/[0-9a-f]{64}/g, 'HASH')
    .replace(/(?<=_)[0-9a-z]{24,}/g, 'ID');

async function runExample(agent, operation, run) {
  const sandbox = await newSandbox(server);
  const values = await (PREPARE[`${agent}/${operation.name}`]?.(sandbox) ?? sandbox.token());
  return run(sandbox, values, values.token);
}

test.for(operations)(
  "%s %s: the example gives one output, of its schema's shape, over every protocol",
  async ([agent, name, operation]) => {
    expect(
      !hasPlaceholder(operation) || `${agent}/${name}` in PREPARE,
      'Its example has a placeholder that PREPARE in support/examples.ts does not fill.',
    ).toBe(true);
    const outputs = await Promise.all([
      ...Object.values(PROTOCOLS).map((call) =>
        runExample(agent, operation, (sandbox, values, token) =>
          call(sandbox, agent, name, filledExample(operation.example, values), token),
        ),
      ),
      runExample(agent, operation, async (sandbox, values, token) =>
        bodyOfTask(
          await sendPart(sandbox, textPart(fillPlaceholders(operation.example_command, values)), { token, agent }),
        ),
      ),
    ]);
    const validate = new AjvJsonSchemaValidator().getValidator(operation.output_schema);
    for (const output of outputs) {
      expect(output.error ?? output.warnings).toBeUndefined();
      expect(validate(output).errorMessage).toBeUndefined();
      expect(comparable(output)).toBe(comparable(outputs[0]));
    }
  },
);

test.each([
  ['request_invalid', 'search_flights', { ...TRIP, departure_date: '03/04/2027' }],
  ['authorization_missing', 'create_checkout', { quote_id: 'qte_x' }],
])('%s has one shape, and is recorded with its exercise, over every protocol', async (code, name, input) => {
  const sandbox = await newSandbox(server);
  const bodies = new Set();
  for (const [protocol, call] of Object.entries(PROTOCOLS)) {
    const body = await call(sandbox, 'flights', name, { ...input, exercise: 'R-06' });
    expect(Object.keys(body.error).sort()).toEqual(['code', 'correlation_id', 'hint', 'message', 'retryable', 'step']);
    expect(await lastEntry(sandbox)).toMatchObject({
      correlation_id: body.error.correlation_id,
      facts: { reason: code, protocol, claimed_exercise: 'R-06' },
    });
    bodies.add(comparable(body));
  }
  expect(bodies.size).toBe(1);
});
