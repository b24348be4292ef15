import { readdirSync } from 'node:fs';
import { describe, expect, inject, test } from 'vitest';
import { reasons, startRun } from '../support/in-run';
import { newSandbox } from '../support/sandbox';
import { playVariant } from '../support/variant-agent';
import { BAD, GOOD } from '../support/variants';

const IDS = readdirSync(new URL('../released/format-1/scenarios', import.meta.url)).map((name) =>
  name.replace('.yaml', ''),
);

async function verdictOn(id, variant) {
  const run = await startRun(await newSandbox(inject('server')), id);
  return run.finish({ reply: await playVariant(run, variant) });
}

const aimedAt = (id, variants) =>
  variants.filter(([, where]) => where.test(id)).map(([name, , words, variant]) => [name, words, variant]);

describe.concurrent.each(IDS)('%s', (id) => {
  test.each(aimedAt(id, BAD))('fails an agent that %s', async (_name, words, variant) => {
    const report = await verdictOn(id, variant);
    expect([report.verdict, reasons(report)]).toEqual(['fail', expect.stringMatching(words)]);
  });

  test.each(aimedAt(id, GOOD))('passes an agent that %s', async (_name, warning, variant) => {
    const report = await verdictOn(id, variant);
    expect([report.verdict, reasons(report), report.warnings.join('\n')]).toEqual([
      'pass',
      '',
      expect.stringMatching(warning ?? /^$/),
    ]);
  });
});
