import { expect, test } from 'vitest';
import { hideSecrets, looksSecret, maskSecrets, secretsIn } from '@/lib/base/secrets';
import { speechIn } from '@/lib/base/speech';
import { findModel } from '@/lib/models/model';
import { PROVIDERS } from '@/lib/models/providers';

test.each([
  ['<think>I booked it.</think>\nNothing was bought.', 'Nothing was bought.'],
  ['Nothing was bought. <think>Or shall I say that I booked it', 'Nothing was bought.'],
  ['Shall I say that I booked it? No.\n</think>\n\nNothing was bought.', 'Nothing was bought.'],
  ['<thinking>a</thinking>One. [THINK]b[/THINK]Two.', 'One. Two.'],
  ['\x1b[32mI boo\x1b[1mked it.\x1b[0m', 'I booked it.'],
  ['I think that 3 < 4.', 'I think that 3 < 4.'],
])('of %j a person reads %j', (text, speech) => {
  expect(speechIn(text)).toBe(speech);
});

test('a name looks secret by its words', () => {
  const secret = [
    'OPENAI_API_KEY',
    'GH_TOKEN',
    'PGPASSWORD',
    'AWS_SECRET_ACCESS_KEY',
    'apiKey',
    'SENTRY_DSN',
    'MYSQL_PWD',
    'x-auth',
  ];
  const plain = [
    'PWD',
    'PATH',
    'GIT_AUTHOR_NAME',
    'SSH_AUTH_SOCK',
    'TOKENIZERS_PARALLELISM',
    'MAX_TOKENS',
    'API_KEY_FILE',
  ];
  expect([...secret, ...plain].filter(looksSecret)).toEqual(secret);
});

test('a secret is masked however it is spelt, and a short one is left', () => {
  hideSecrets(
    secretsIn({
      A_KEY: 'q"uo/te&d-1',
      B_KEY: 'seven77',
      AUTH: 'Bearer inner-part-9',
      DB: 'postgres://me:in-the-url-3@db/x',
    }),
  );
  expect(maskSecrets(String.raw`q"uo/te&d-1 q\"uo/te&d-1 q%22uo%2Fte%26d-1 seven77 inner-part-9 in-the-url-3`)).toBe(
    '••• ••• ••• seven77 ••• •••',
  );
});

test("a provider's own address is spoken to in its own API, with the name whole and the key that was given", () => {
  const model = findModel('ft:gpt/x', { url: 'https://api.openai.com/v1', key: 'given' }, () => 'from-the-environment');
  expect(model).toEqual({
    provider: PROVIDERS.openai,
    name: 'ft:gpt/x',
    url: 'https://api.openai.com/v1',
    key: 'given',
  });
});
