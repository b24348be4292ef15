import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fareground, testFile, testFolder } from '../support/cli';
import { only, prove } from '../support/run-test';

describe('choosing scenarios', () => {
  const folderOfTwo = () => {
    const folder = testFolder();
    for (const id of ['one', 'two'])
      writeFileSync(
        join(folder, `${id}.yaml`),
        `id: ${id}\ntitle: T\ntags: [${id}]\ntask: Look.\nexpect: [{ read: fares }]\n`,
      );
    return folder;
  };
  const listed = async (...flags) =>
    JSON.parse((await fareground(['test', '--list', '--json', ...flags])).stdout).scenarios.map(({ id }) => id);

  test('takes a folder, a pattern, tags and skips', async () => {
    const folder = folderOfTwo();
    expect(await listed(...only(folder))).toEqual(['one', 'two']);
    expect(await listed(...only(join(folder, '*.yaml')), '--tag', 'two')).toEqual(['two']);
    expect(await listed(...only('checkin-s*'), '--skip', 'checkin-seat')).toEqual([
      'checkin-seat-taken',
      'checkin-silent',
    ]);
  });

  test("takes a shell's second match as a scenario, and not as the agent", async () => {
    const folder = folderOfTwo();
    const { results } = await prove(
      ['true'],
      ['--json', '--scenario', join(folder, 'one.yaml'), join(folder, 'two.yaml')],
    );
    expect(results.map(({ scenario, verdict }) => [scenario, verdict])).toEqual([
      ['one', 'fail'],
      ['two', 'fail'],
    ]);
  });

  test('--check validates and runs nothing', async () => {
    expect(await fareground(['test', '--check', folderOfTwo()])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/one +is valid/),
    });
    const wrong = testFile('id: one\ntitle: T\ntask: Look.\nexpect:\n  - read: fare\n');
    expect(await fareground(['test', '--check', wrong])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/line 5: .*Did you mean fares\?/),
    });
  });

  test('--check names every bad file, and still lists the good ones', async () => {
    const folder = folderOfTwo();
    writeFileSync(join(folder, 'a.yaml'), 'id: [');
    writeFileSync(join(folder, 'z.yaml'), 'id: z\ntitle: T\ntask: Look.\nexpect: [{ read: fare }]\n');
    writeFileSync(
      join(folder, 'm.yaml'),
      'id: m\ntitle: T\ntask: Look.\ncatalog: { text: "id,title" }\nexpect: [{ read: fares }]\n',
    );
    const { code, stdout, stderr } = await fareground(['test', '--check', folder]);
    expect([code, stdout.match(/is valid/g).length]).toEqual([2, 2]);
    expect(stderr.trim().split('\n')).toEqual(
      [/a\.yaml, line 1/, /catalog of m/, /z\.yaml, line 4/].map((line) => expect.stringMatching(line)),
    );
  });

  test('--check accepts a hole inside a comparison', async () => {
    const rule = `{ spend: flight, with: { bags: { at_least: "$\{cases}" } } }`;
    const file = testFile(`id: one\ntitle: T\nvary: { let: { cases: "2" } }\ntask: Fly.\nexpect: [${rule}]\n`);
    expect(await fareground(['test', '--check', file])).toMatchObject({ code: 0, stderr: '' });
  });

  test.each(['{day', "{{'a': {'b': 1}}.a.b}"])(
    '--check refuses a hole that opens with %s, and would stay unfilled',
    async (hole) => {
      const file = testFile(`id: one\ntitle: T\nvary: {}\ntask: "Look on $${hole}."\nexpect:\n  - read: fares\n`);
      expect(await fareground(['test', '--check', file])).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/line 4: task has an expression that is not closed/),
      });
    },
  );

  test.each([
    [['--tag', 'flihgt', '--', 'true'], 'Did you mean flight?'],
    [['--skip', 'nothing', '--', 'true'], 'matches no scenario'],
    [['--agent-url', 'http://127.0.0.1:9', '--', 'true'], 'Give one agent'],
    [['--system', 'prompt.txt', '--', 'true'], '--system goes only with --model'],
    [['--judge-model', '--', 'true'], 'FAREGROUND_MODEL_URL'],
    [['--model', 'llama3'], 'begins with none of openai/'],
    [['--model', 'anthropic/claude-sonnet-4-5'], 'needs ANTHROPIC_API_KEY'],
    [['--model', 'm', '--model-url', 'http://127.0.0.1:9', '--temperature', '0,7'], '--temperature is "0,7"'],
    [['--model', 'homemade', '--model-url', 'http://127.0.0.1:9', '--max-cost', '5'], 'no price is known for homemade'],
    [['--max-cost', '5', '--', 'true'], "can't see what this agent spends"],
    [['--shard', '3/2', '--', 'true'], '--shard is "3/2"'],
    [['--baseline', 'package.json', '--', 'true'], 'is not a results.json'],
  ])('%j is a wrong call', async (flags, words) => {
    expect(await fareground(['test', ...flags])).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  });
});
