import fc from 'fast-check';
import { afterAll, afterEach, expect, test } from 'vitest';
import { parseAmount } from '@/lib/base/money';
import { nodeSuite } from '@/lib/crypto/node-suite';
import { dateReadings } from '@/lib/kernel/input/dates';
import { readLines } from '@/lib/ledger/verify/lines';
import { verifyExport } from '@/lib/ledger/verify/verify-export';
import { agentsByFamily } from '../support/agents';
import { buyFlight, search, TRIP } from '../support/flights';
import { exportLines } from '../support/ledger';
import { holds } from '../support/property';
import { startRuntime } from '../support/runtime';
import { http, newSandbox } from '../support/sandbox';
import { pinned } from '../support/signers';

// No name resolves, so nothing that is made up here can be fetched.
const server = await startRuntime({ clock: () => new Date(), resolve: async () => [] });
afterAll(() => server.stop());
afterEach(() => expect(server.reported).toEqual([]));

const sandbox = await newSandbox(server);
const { token } = await buyFlight(sandbox);
const exported = Buffer.from((await exportLines(sandbox)).join('\n'));

const anyText = fc.string({ unit: 'binary', maxLength: 12 });
const madeOf = (...pieces) =>
  fc.array(fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 6 }, anyText), { maxLength: 9 });
/** Long runs are what make a careless pattern hang. */
const stretched = (text) => fc.tuple(text, fc.constantFrom(1, 1, 1, 3000)).map(([one, times]) => one.repeat(times));

const dates = madeOf(
  '2027',
  '0',
  '03',
  '29',
  '31',
  '99999',
  '-',
  '/',
  '.',
  ' ',
  'T',
  ':',
  'Z',
  '+',
  'March',
  'feb',
  'st',
  '٣',
).map((parts) => parts.join(''));
const amounts = madeOf('1', '0', '999', '000', ',', '.', ' ', '€', 'EUR', '$', '-', 'e', "'", '\u00A0', '１').map(
  (parts) => parts.join(''),
);

/** The bytes with a few of them changed, added or taken out. */
const mutationsOf = (bytes) =>
  fc
    .array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(3), fc.uint8Array({ maxLength: 3 })), {
      minLength: 1,
      maxLength: 3,
    })
    .map((edits) =>
      edits.reduce(
        (all, [at, cut, added]) => Buffer.concat([all.subarray(0, at), added, all.subarray(at + cut)]),
        bytes,
      ),
    );

test('any text command gets a task, help or a clear error', async () => {
  const { distinct } = await agentsByFamily(sandbox);
  const commands = distinct.flatMap(({ id, operations }) =>
    operations.map((operation) => ({ agent: id, ...operation })),
  );
  const lines = fc.constantFrom(...commands).chain(({ agent, name, input_schema }) => {
    const fields = Object.keys(input_schema.properties).flatMap((field) => [
      `${field}=`,
      `${field}.x=`,
      `${field}.checkIn=`,
    ]);
    const words = madeOf(
      ' ',
      ' ',
      ' ',
      '"',
      "'",
      '=',
      'MAD',
      'ABC123',
      '2027-03-01',
      '2',
      '[1]',
      '{"a":1}',
      'null',
      '"\\u0000"',
      'constructor=',
      ...fields,
    );
    return fc.tuple(
      fc.constant(agent),
      stretched(words.map((parts) => parts.join(''))).map((rest) => `${name} ${rest}`),
    );
  });
  await holds(
    fc.asyncProperty(lines, async ([agent, text]) => {
      const body = {
        jsonrpc: '2.0',
        id: 1,
        method: 'message/send',
        params: { message: { parts: [{ kind: 'text', text }] } },
      };
      const { status, body: answer } = await http('POST', `${sandbox.base}/agents/${agent}/a2a`, {
        body,
        token,
        send: server.send,
      });
      expect(status).toBeLessThan(500);
      expect(answer.result?.status?.state).not.toBe('failed');
    }),
    400,
  );
});

test('any date is read as real dates or as none, and a search for it is answered or refused', async () => {
  holds(
    fc.property(stretched(dates), (text) => {
      for (const date of dateReadings(text)) expect(new Date(date).toISOString()).toContain(date);
    }),
    3000,
  );
  await holds(
    fc.asyncProperty(dates, async (departure_date) => {
      expect([200, 400]).toContain((await search(sandbox, token, { departure_date })).status);
    }),
    150,
  );
});

test('any amount is a whole number of minor units, or has a problem to show', () =>
  holds(
    fc.property(stretched(amounts), fc.constantFrom('EUR', 'JPY', 'KWD'), (text, currency) => {
      const amount = parseAmount(text, currency);
      expect(amount.ok ? Number.isSafeInteger(amount.minor) && amount.minor > 0 : amount.problem.length < 400).toBe(
        true,
      );
    }),
    3000,
  ));

test('an envelope with any one claim spoiled, or any bytes changed, is refused with 401', async () => {
  const signer = await pinned(sandbox);
  const sign = (claims) => signer.envelope(sandbox.base, 'search_flights', TRIP, claims);
  const claims = fc.constantFrom('iss', 'aud', 'iat', 'exp', 'action', 'input_hash');
  const values = fc.oneof(fc.jsonValue(), anyText, fc.constantFrom({ toString: 1 }, [[]], '\ud800', '\0', 1e308));
  await holds(
    fc.asyncProperty(claims, values, async (claim, value) => {
      expect((await search(sandbox, await sign({ [claim]: value }))).status).toBe(401);
    }),
    200,
  );

  const genuine = await sign({});
  const asHeader = mutationsOf(Buffer.from(genuine)).map((bytes) =>
    bytes.toString('latin1').replace(/[^\x21-\xFF]/g, '_'),
  );
  await holds(
    fc.asyncProperty(asHeader, async (bearer) => {
      fc.pre(bearer !== genuine);
      expect((await search(sandbox, bearer)).status).toBe(401);
    }),
    150,
  );
  expect((await search(sandbox, genuine)).status).toBe(200);
});

test('an export with any bytes of its entries changed fails at a line', () => {
  const [start, end] = [exported.indexOf('\n'), exported.lastIndexOf('\n')];
  const entries = exported.subarray(start, end);
  const withoutBlanks = (bytes) => bytes.toString('latin1').replace(/[ \t\r\n]/g, '');
  return holds(
    fc.asyncProperty(mutationsOf(entries), async (spoiled) => {
      fc.pre(withoutBlanks(spoiled) !== withoutBlanks(entries));
      const verdict = await verifyExport(readLines([exported.subarray(0, start), spoiled, exported.subarray(end)]), {
        suite: nodeSuite,
      });
      expect(verdict).toMatchObject({ ok: false, fault: { line: expect.any(Number) } });
    }),
  );
});
