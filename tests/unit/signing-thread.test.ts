import { sign, verify } from 'node:crypto';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startThread } from '@/lib/base/thread';
import { generateSigningKey } from '@/lib/crypto/signing-key';
import { SigningThread } from '@/lib/crypto/signing-thread';
import { holds } from '../support/property';

const [elliptic, edwards] = [generateSigningKey('ES256'), generateSigningKey('EdDSA')];
const optionsOf = (key) => ({
  digest: key === edwards ? null : 'sha256',
  key: key.privateKey,
  dsaEncoding: 'ieee-p1363',
});
const isBy = (key, message, signature) =>
  verify(optionsOf(key).digest, Buffer.from(message), optionsOf(key), Buffer.from(signature, 'base64url'));

function signing(start) {
  const options = optionsOf(edwards);
  const signer = {
    options,
    signHere: vi.fn((message) => sign(null, Buffer.from(message), options).toString('base64url')),
  };
  const starting = vi.fn((...given) => {
    const worker = start(...given);
    onTestFinished(() => worker.terminate());
    return worker;
  });
  const thread = new SigningThread(starting);
  const signMany = async (count) => {
    const messages = Array.from({ length: count }, (_, at) => `message ${at}`);
    const signatures = await Promise.all(messages.map((message) => thread.sign(signer, message)));
    expect(signatures).toEqual(messages.map(edwards.sign));
  };
  return { signer, starting, signMany };
}

test('each message gets its own signature under its own key, however many are asked for at once', async () => {
  const job = fc.tuple(fc.constantFrom(elliptic, edwards), fc.string({ unit: 'grapheme' }));
  await holds(
    fc.asyncProperty(fc.array(job, { maxLength: 40, size: 'max' }), async (jobs) => {
      const signatures = await Promise.all(jobs.map(([key, message]) => key.signLater(message)));
      expect(jobs.filter(([key, message], at) => !isBy(key, message, signatures[at]))).toEqual([]);
    }),
    30,
  );
});

test('a few start no thread, and many are all signed on one', async () => {
  const { signer, starting, signMany } = signing(startThread);
  await signMany(3);
  expect(starting).not.toHaveBeenCalled();
  await signMany(30);
  expect(starting).toHaveBeenCalledOnce();
  expect(signer.signHere).toHaveBeenCalledTimes(3);
});

test('when no thread can be started, everything is still signed', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => log.mockRestore());
  const { starting, signMany } = signing(() => {
    throw new Error('EAGAIN');
  });
  await signMany(20);
  await signMany(20);
  expect([starting.mock.calls.length, log.mock.calls]).toEqual([1, [[expect.stringContaining('EAGAIN')]]]);
});

test.each([
  ['throws', (port) => port.on('message', () => JSON.parse('{'))],
  ['exits', (port) => port.on('message', () => process.exit())],
])('when the thread %s, what it held and what comes after are still signed', async (_how, program) => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => log.mockRestore());
  const { starting, signMany } = signing(() => startThread(program, undefined));
  await signMany(20);
  await signMany(20);
  expect(starting).toHaveBeenCalledOnce();
});
