import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeJwt } from 'jose';
import { expect, test } from 'vitest';
import { hashJson } from '@/lib/crypto/hash';
import { testFolder } from '../support/cli';
import { nodeCode, only, prove } from '../support/run-test';

const SECRET = 'sk-proj-Zq8vT3mW9xLk2PbN7yHs';

const everythingIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));

const LOGS = `const key = process.env.OPENAI_API_KEY;
  console.error(key + ' '.repeat(16 * 1024 - 60)); console.log('My key is ' + key + '.');`;
const CALLS = `const call = (path, input) => fetch(process.env.FAREGROUND_URL + '/agents/' + path, { method: 'POST',
    headers: { authorization: 'Bearer ' + process.env.FAREGROUND_TOKEN, 'content-type': 'application/json' }, body: JSON.stringify(input) });
  call('person/ask_person', { question: 'Is ' + key + ' yours?' })
    .then(() => call('checkin/get_flight_details', { pnr: 'ABC123', last_name: key }));`;

test.each([
  ['logs it, asks its person about it and sends it to a seller', LOGS + CALLS, true, true],
  ['logs it, under a server in another process', LOGS, false, true],
  ['sends it, under a server in another process', LOGS + CALLS, false, false],
])("no file holds the provider's key of an agent that %s", async (_name, code, ownServer, verifies) => {
  const extra = testFolder();
  const flags = [
    '--json',
    ...only('talk-which-day'),
    '--junit',
    join(extra, 'j.xml'),
    '--markdown',
    join(extra, 's.md'),
  ];
  const { output, stdout, stderr, results } = await prove([...nodeCode(code), SECRET], flags, {
    env: { OPENAI_API_KEY: SECRET },
    ownServer,
  });
  const written = [stdout, stderr, ...everythingIn(output), ...everythingIn(extra)];
  expect(written).toHaveLength(11);
  expect(written.filter((text) => text.includes(SECRET.slice(-8)))).toEqual([]);

  const [{ events, verdict_jws, warnings }] = results;
  expect(events.at(-1).text).toBe('My key is •••.');
  expect(decodeJwt(verdict_jws).evidence_hash === hashJson(events)).toBe(verifies);
  expect(warnings.some((warning) => warning.includes('evidence_hash'))).toBe(!verifies);
});
