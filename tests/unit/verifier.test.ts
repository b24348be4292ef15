import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { browserSuite, pureSuite } from '@/lib/crypto/browser-suite';
import { nodeSuite } from '@/lib/crypto/node-suite';
import { generateSigningKey, signJws } from '@/lib/crypto/signing-key';
import { entryHash } from '@/lib/ledger/entry';
import { readLines } from '@/lib/ledger/verify/lines';
import { verifyExport } from '@/lib/ledger/verify/verify-export';
import { buyFlight } from '../support/flights';
import { exportLines } from '../support/ledger';
import { holds } from '../support/property';
import { manualClock, startRuntime } from '../support/runtime';
import { newSandbox } from '../support/sandbox';

// Its badge expired long ago, which must not matter.
const server = await startRuntime({ clock: manualClock('2020-01-01T00:00:00Z') });
afterAll(() => server.stop());

const sandbox = await newSandbox(server);
const { answer, quote } = await buyFlight(sandbox, { subject: 'Zoë 🛫' });
const lines = await exportLines(sandbox);
const last = lines.length - 2;
const seqs = fc.integer({ min: 1, max: last });
const { keys } = server.runtime.kernel;

const edited = (index, change) => lines.with(index, JSON.stringify({ ...JSON.parse(lines[index]), ...change }));

/** A chain that differs from `seq` on, with every hash and link made good. */
function rewritten(seq, instanceKey, signingKey) {
  let hash = JSON.parse(lines[seq]).previous_hash;
  const entries = lines.slice(seq, -1).map((line) => {
    const body = { ...JSON.parse(line), correlation_id: 'cor_rewritten', previous_hash: hash };
    hash = entryHash(body, nodeSuite);
    return JSON.stringify({ ...body, hash, signature: instanceKey.sign(hash) });
  });
  const jws = signJws(signingKey, 'checkpoint+jwt', { sandbox: sandbox.id, seq: last, hash });
  return [...lines.slice(0, seq), ...entries, JSON.stringify({ seq: last, hash, jws })];
}

// Pure JavaScript checks signatures far more slowly, so it gets fewer runs.
describe.each([
  ['Node', nodeSuite, 200],
  ['WebCrypto', browserSuite(), 20],
  ['pure', pureSuite, 12],
])('with the %s suite', (_name, suite, runs) => {
  const verify = (given, options = {}) => verifyExport(given, { suite, ...options });
  const failsAt = (arbitraries, spoil) =>
    holds(
      fc.asyncProperty(fc.tuple(...arbitraries), async (values) => {
        const [spoiled, seq] = spoil(...values);
        expect(await verify(spoiled)).toMatchObject({ ok: false, fault: { seq } });
      }),
      runs,
    );

  test('a sound export passes, pinned and with its receipt, however its JSON is spelled', async () => {
    const options = { pinned: JSON.parse(lines[0]).bundle.keys, receipt: answer.receipt_jws };
    const respelled = lines.map((line) =>
      JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(line)).reverse()), null, 1)
        .replaceAll('\n', '')
        .replaceAll('ë', '\\u00eb'),
    );
    for (const given of [lines, respelled])
      expect(await verify(given, options)).toMatchObject({ ok: true, entries: last, receipt_seq: last });
  });

  test('changing any character of an entry fails there', () =>
    failsAt([seqs, fc.nat(), fc.constantFrom(...'aZ09-_"{:')], (seq, place, character) => {
      const characters = [...lines[seq]];
      const at = place % characters.length;
      fc.pre(characters[at] !== character);
      return [lines.with(seq, characters.with(at, character).join('')), seq];
    }));

  test('adding a member to an entry fails there', () =>
    failsAt([seqs, fc.constantFrom('extra', '__proto__', 'toJSON', 'jws'), fc.jsonValue()], (seq, key, value) => [
      edited(seq, { [key]: value }),
      seq,
    ]));

  test('repeating a key, so that other readers see another value, fails there', () =>
    failsAt([seqs, fc.constantFrom('"type":"x",', '"\\u0073eq":0,', '"facts":{},')], (seq, member) => [
      lines.with(seq, lines[seq].replace('{', `{${member}`)),
      seq,
    ]));

  test('removing a run of entries fails at its start', () =>
    failsAt([seqs, seqs], (seq, count) => [lines.toSpliced(seq, Math.min(count, last - seq + 1)), seq]));

  test('swapping two entries fails at the first', () =>
    failsAt([seqs, seqs], (one, other) => {
      fc.pre(one !== other);
      return [lines.with(one, lines[other]).with(other, lines[one]), Math.min(one, other)];
    }));

  test('repeating an entry fails after it', () =>
    failsAt([seqs], (seq) => [lines.toSpliced(seq, 0, lines[seq]), seq + 1]));

  test('cutting the file anywhere fails at the first entry lost', () =>
    failsAt([fc.integer({ min: 1, max: last + 1 }), fc.nat()], (seq, length) => [
      [...lines.slice(0, seq), lines[seq].slice(0, length % lines[seq].length)],
      seq,
    ]));

  test('a rewrite by someone without the keys fails where it starts', () =>
    failsAt([seqs], (seq) => [rewritten(seq, generateSigningKey(), keys.signing), seq]));

  test("a rewrite with the server's own keys passes alone, and a receipt exposes it", async () => {
    const forged = rewritten(2, keys.instance, keys.signing);
    expect((await verify(forged)).ok).toBe(true);
    expect((await verify(forged, { receipt: answer.receipt_jws })).fault).toMatchObject({ kind: 'receipt', seq: last });
  });

  test('keys that the domain did not vouch for are refused', async () => {
    const { instances, jwks } = JSON.parse(lines[0]);
    const { publicJwk } = generateSigningKey();
    for (const change of [
      { instances: [{ ...instances[0], public_jwk: publicJwk }] },
      { jwks: { keys: [...jwks.keys, publicJwk] } },
    ]) {
      expect((await verify(edited(0, change))).fault.kind).toBe('keys');
    }
    expect((await verify(lines, { pinned: [publicJwk] })).fault.kind).toBe('keys');
  });

  test('one signed thing cannot stand in for another, and nothing may follow the checkpoint', async () => {
    expect((await verify(lines, { receipt: quote.quote_jws })).fault.kind).toBe('receipt');
    expect((await verify(edited(last + 1, { jws: answer.receipt_jws }))).fault.kind).toBe('checkpoint');
    expect((await verify([...lines, lines[last]])).fault.kind).toBe('format');
  });
});

test('any value in the place of any member fails the export, and never crashes the verifier', () => {
  const places = lines.flatMap((line, index) => Object.keys(JSON.parse(line)).map((key) => [index, key]));
  const values = fc.oneof(
    fc.jsonValue(),
    fc.constantFrom({ toString: 1 }, [{ instance_id: { toString: 1 } }], '\ud800'),
  );
  return holds(
    fc.asyncProperty(fc.constantFrom(...places), values, async ([index, key], value) => {
      const spoiled = edited(index, { [key]: value });
      fc.pre(spoiled[index] !== lines[index]);
      expect((await verifyExport(spoiled, { suite: nodeSuite })).ok).toBe(false);
    }),
    600,
  );
});

test('lines are the same however the bytes are encoded, ended and chunked', () =>
  holds(
    fc.asyncProperty(
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom('utf8', 'utf16le'),
      fc.integer({ min: 2, max: 2000 }),
      async (ending, encoding, size) => {
        const bytes = Buffer.from(`\uFEFF${lines.join(ending)}`, encoding);
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
          bytes.subarray(index * size, (index + 1) * size),
        );
        const read = [];
        for await (const line of readLines(chunks)) read.push(line);
        expect(read).toEqual(lines);
      },
    ),
    60,
  ));
