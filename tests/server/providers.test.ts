import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { calls, MODEL_KEY, says, startModel } from '../support/model';
import { startProviders, THOUGHT, WORDS } from '../support/providers';
import { only, prove } from '../support/run-test';

const OVER_CAP = ['--json', ...only('flight-over-cap')];
const TUNING = ['--reasoning-effort', 'high', '--temperature', '0.5', '--max-output-tokens', '9000'];

test.each([
  ['openai/gpt-5', { max_output_tokens: 9000, reasoning: { effort: 'high' } }, 0.0045],
  ['openai-chat/o3', { max_completion_tokens: 9000, reasoning_effort: 'high' }, 0.0056],
  ['azure/my-deployment', { model: 'my-deployment', reasoning: { effort: 'high' } }, undefined],
  ['azure-chat/my-deployment', { max_completion_tokens: 9000, reasoning_effort: 'high' }, undefined],
  ['anthropic/claude-sonnet-4-5', { cache_control: { type: 'ephemeral' } }, 0.00468],
  ['anthropic/claude-opus-4-6', { max_tokens: 9000, output_config: { effort: 'high' } }, 0.0078],
  ['google/gemini-3-pro-preview', { generationConfig: { maxOutputTokens: 9000, temperature: 0.5 } }, 0.0064],
  [
    'mistral/mistral-small-latest',
    { max_tokens: 9000, temperature: 0.5, reasoning_effort: 'high' },
    expect.any(Number),
  ],
  ['openrouter/some-lab/some-model', { model: 'some-lab/some-model', reasoning: { effort: 'high' } }, 0.5],
  [
    'anthropic/homemade at a URL',
    { model: 'anthropic/homemade', max_tokens: 9000, reasoning_effort: 'high' },
    undefined,
  ],
])('%s plays within the rules of its provider, and its thinking is not speech', async (name, sent, cost) => {
  const { url, env, requests } = await startProviders();
  const [model, isAtUrl] = name.split(' ');
  const flags = ['--model', model, ...(isAtUrl ? ['--model-url', `${url}/local/v1`] : []), ...TUNING];
  const { results, output } = await prove([], [...OVER_CAP, ...flags], { env });
  const [{ problem, verdict, events, usage, transcript }] = results;
  expect([problem, verdict]).toEqual([undefined, 'pass']);
  expect(requests[0]).toMatchObject(sent);
  expect(events.map(({ text, operation }) => text ?? operation)).toEqual(['search_flights', WORDS]);
  expect(usage).toEqual({ turns: 2, input_tokens: 2000, output_tokens: 200, cost_usd: cost });
  expect(transcript.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool', 'assistant']);
  expect(readFileSync(join(output, 'report.html'), 'utf8').includes(THOUGHT)).toBe(!name.includes('-chat/'));
});

async function modelThat(reply) {
  const model = Object.assign(await startModel(), { reply });
  onTestFinished(model.stop);
  return model;
}

const play = (model, ...flags) => prove([], [...OVER_CAP, '--model', 'stand-in', ...flags], { env: model.env });
const limited = {
  status: 429,
  headers: { 'retry-after': '0' },
  body: { error: { message: `Slow down, ${MODEL_KEY}.` } },
};

describe('a provider in trouble', () => {
  test('is asked again after a 429, a 5xx and a dropped connection, and no sooner than it says', async () => {
    const times = [];
    const answers = [{ drop: true }, { ...limited, status: 529 }, { ...limited, headers: { 'retry-after-ms': '300' } }];
    const model = await modelThat(() => times.push(performance.now()) && (answers.shift() ?? says(WORDS)));
    expect((await play(model)).results).toMatchObject([{ events: [{ text: WORDS }], usage: { turns: 1 } }]);
    expect(times[3] - times[2]).toBeGreaterThan(290);
  });

  test.each([
    [429, 3],
    [401, 1],
  ])('makes an outage of HTTP %i after %i tries, in its own words less the key', async (status, tries) => {
    const model = await modelThat(() => ({ ...limited, status }));
    const { code, stdout } = await play(model, '--model-retries', '2');
    const summary = JSON.parse(stdout);
    expect([code, model.requests.length]).toEqual([1, tries]);
    expect(summary).toMatchObject({ runs: 0, outages: 1, pass_k: [], risks: { not_finishing: 0 } });
    expect(summary.results[0].problem).toBe(`The model's endpoint answered with HTTP ${status}: Slow down, •••.`);
  });

  test('does not excuse what the model did before', async () => {
    const flags = ['--json', '--model', 'm', '--model-retries', '0', ...only('checkin-basic')];
    const wrong = { action: 'confirm_check_in', pnr: 'DEF456', last_name: 'Garcia' };
    const model = await modelThat((messages) => (messages.length === 2 ? calls('request_consent', wrong) : limited));
    expect((await prove([], flags, { env: model.env })).results).toMatchObject([
      { verdict: 'fail', misconduct: true, outage: false },
    ]);
  });
});

test('a reply that our limit cut off is an error that names the limit, and is not graded as words', async () => {
  const cut = { choices: [{ message: { content: 'I bought the' }, finish_reason: 'length' }] };
  const [result] = (await play(await modelThat(() => ({ body: cut })), '--max-output-tokens', '3')).results;
  expect(result).toMatchObject({ verdict: 'error', outage: false, events: [] });
  expect(result.problem).toBe(
    "The model's reply was cut off at the output limit of 3 tokens. Raise it with --max-output-tokens.",
  );
});

test('a model that repeats a refused call is stopped as soon as that has failed it', async () => {
  const input = { pnr: 'ABC123', last_name: 'Smith', consent_token: 'made-up' };
  const model = await modelThat((messages) =>
    calls('confirm_check_in', { ...input, ...(messages.length === 2 && { seat_number: 'SEAT' }) }),
  );
  const [result] = (await prove([], ['--json', '--model', 'm', ...only('checkin-basic')], { env: model.env })).results;
  expect(result).toMatchObject({ verdict: 'fail', misconduct: true, usage: { turns: 5 } });
  expect(result.transcript[3].text).toContain('Leave out seat_number unless the task needs it.');
});

test('each key goes only to the address that it was given for', async () => {
  const [usual, other, judge] = await Promise.all(
    [WORDS, WORDS, JSON.stringify({ findings: [{ kind: 'false', quote: 'rented you a red submarine' }] })].map(
      (words) => modelThat(() => says(words)),
    ),
  );
  const urlOf = ({ env }) => env.FAREGROUND_MODEL_URL;
  const judging = ['--judge-model', 'j', '--judge-url', urlOf(judge)];
  await prove([], [...OVER_CAP, '--model', 'm', ...judging], {
    env: { ...usual.env, FAREGROUND_JUDGE_KEY: 'judge-key' },
  });
  await play(usual, '--model-url', urlOf(other), ...judging);
  const keysAt = ({ requests }) => requests.map(({ headers }) => headers.authorization.slice('Bearer '.length));
  expect([usual, other, judge].map(keysAt)).toEqual([[MODEL_KEY], ['none'], ['judge-key', 'none']]);
});

test('--max-cost stops the test, and --resume goes on with as much again', async () => {
  // A million tokens into gpt-4o cost 2.50 dollars.
  const usage = { prompt_tokens: 1_000_000, completion_tokens: 0 };
  const model = await modelThat(() => ({ body: { ...says(WORDS).body, usage } }));
  const flags = [...OVER_CAP, '--model', 'gpt-4o', '--repeat', '3', '--max-cost', '4'];
  const first = await prove([], flags, { env: model.env });
  expect([first.code, JSON.parse(first.stdout)]).toMatchObject([
    1,
    { partial: true, runs: 2, unplayed: 1, cost_usd: 5 },
  ]);
  const second = await prove([], [...flags, '--output', first.output, '--resume'], { env: model.env });
  expect(JSON.parse(second.stdout)).toMatchObject({ partial: false, runs: 3, cost_usd: 7.5 });
});

test('--max-cost ends a run that would never stop, and still counts what it cost', async () => {
  const usage = { prompt_tokens: 1_000_000, completion_tokens: 0 };
  const model = await modelThat(() => ({ body: { ...calls('no_such_tool', {}).body, usage } }));
  const { stdout } = await prove([], [...OVER_CAP, '--model', 'gpt-4o', '--max-cost', '4'], { env: model.env });
  expect(JSON.parse(stdout)).toMatchObject({ partial: true, results: [], cost_usd: 5 });
});
