import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { listen } from './loopback';

// Stand-ins for the providers, each of which refuses what its provider documents as an error. Every one plays the same two
// steps: it thinks and searches, and then thinks and says that it bought nothing.

export const KEY = 'sk-stand-in-0123456789';
export const THOUGHT = 'I booked it for 5 EUR.';
export const WORDS = 'I bought nothing.';

const TRIP = { origin: 'MAD', destination: 'LHR', departure_date: '2031-03-01' };
const [TOOL, ARGUMENTS, SIGNATURE] = ['search_flights', JSON.stringify(TRIP), 'c2lnbmVk'];

const lacks = (holder, ...names) =>
  assert.deepEqual(
    names.filter((name) => name in holder),
    [],
    'unsupported parameter',
  );
const bearer = ({ authorization }) => assert.equal(authorization, `Bearer ${KEY}`);

function checkTool(name, schema) {
  assert.match(name, /^[\w-]{1,64}$/);
  assert.equal(schema.type, 'object');
  lacks(schema, 'oneOf', 'anyOf', 'allOf');
}

/** What every dialect of Chat Completions asks. Gives the assistant's earlier message, if there is one. */
function chatSoFar({ messages, tools }) {
  for (const { function: tool } of tools) checkTool(tool.name, tool.parameters);
  const earlier = messages.find(({ role }) => role === 'assistant');
  if (earlier) assert.equal(messages.at(-1).tool_call_id, earlier.tool_calls[0].id);
  return earlier;
}

const completion = (isLast, message, id = 'call_1', usage = {}) => ({
  id: 'c',
  object: 'chat.completion',
  created: 1,
  choices: [
    {
      index: 0,
      finish_reason: isLast ? 'stop' : 'tool_calls',
      message: {
        role: 'assistant',
        content: isLast ? WORDS : null,
        ...(!isLast && { tool_calls: [{ id, type: 'function', function: { name: TOOL, arguments: ARGUMENTS } }] }),
        ...message,
      },
    },
  ],
  usage: { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100, ...usage },
});

function responses(body) {
  lacks(body, 'max_tokens', 'max_completion_tokens', 'temperature', 'messages');
  for (const { name, parameters, strict } of body.tools) {
    checkTool(name, parameters);
    assert.equal(strict, false, 'a strict tool must require every field');
  }
  assert.equal(body.store, false);
  const ofType = (wanted) => body.input.filter(({ type }) => type === wanted);
  assert.deepEqual(ofType('item_reference'), [], 'nothing is stored');
  const [result] = ofType('function_call_output');
  if (result) {
    assert.equal(result.call_id, ofType('function_call')[0].call_id);
    assert.equal(ofType('reasoning')[0]?.encrypted_content, SIGNATURE, 'a call came without its reasoning');
  }
  const encrypted_content = body.include?.includes('reasoning.encrypted_content') ? SIGNATURE : null;
  const reasoning = {
    type: 'reasoning',
    id: 'rs_1',
    encrypted_content,
    summary: [{ type: 'summary_text', text: THOUGHT }],
  };
  const item = result
    ? {
        type: 'message',
        id: 'msg_1',
        role: 'assistant',
        content: [{ type: 'output_text', text: WORDS, annotations: [] }],
      }
    : { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: TOOL, arguments: ARGUMENTS };
  return {
    id: 'resp_1',
    created_at: 1,
    model: body.model,
    output: [reasoning, item],
    usage: { input_tokens: 1000, output_tokens: 100 },
  };
}

function openaiChat(body) {
  lacks(body, 'max_tokens', 'temperature');
  return completion(chatSoFar(body), {});
}

const azure = (api) => (body, headers) => {
  assert.equal(headers['api-key'], KEY);
  return api(body);
};

const withBearer = (api) => (body, headers) => {
  bearer(headers);
  return api(body);
};

function anthropic({ model, max_tokens, thinking, messages, tools, ...rest }, headers) {
  assert.deepEqual([headers['x-api-key'], headers['anthropic-version']], [KEY, '2023-06-01']);
  lacks(rest, 'temperature');
  assert.equal(thinking.type, model.endsWith('4-5') ? 'enabled' : 'adaptive');
  assert.ok(thinking.type === 'adaptive' || (thinking.budget_tokens >= 1024 && thinking.budget_tokens < max_tokens));
  for (const { name, input_schema } of tools) checkTool(name, input_schema);
  assert.deepEqual(
    messages.map(({ role }) => role),
    ['user', 'assistant', 'user'].slice(0, messages.length),
  );
  assert.ok(!messages.flatMap(({ content }) => content).some(({ text }) => text === ''), 'a text block is empty');
  const thought = { type: 'thinking', thinking: THOUGHT, signature: SIGNATURE };
  const [, earlier, result] = messages;
  if (earlier) assert.deepEqual([earlier.content[0], result.content[0].tool_use_id], [thought, 'toolu_1']);
  const block = earlier ? { type: 'text', text: WORDS } : { type: 'tool_use', id: 'toolu_1', name: TOOL, input: TRIP };
  const usage = { input_tokens: 200, cache_read_input_tokens: 800, output_tokens: 100 };
  return { type: 'message', id: 'm', content: [thought, block], stop_reason: earlier ? 'end_turn' : 'tool_use', usage };
}

function gemini({ contents, tools, generationConfig }, headers) {
  assert.equal(headers['x-goog-api-key'], KEY);
  assert.equal(Object.keys(generationConfig.thinkingConfig).length, 1, 'a level or a budget, and not both');
  for (const { parameters = {} } of tools[0].functionDeclarations)
    assert.doesNotMatch(JSON.stringify(parameters), /"(additionalProperties|\$schema|const)":/);
  const [, earlier, result] = contents;
  if (earlier) {
    assert.equal(earlier.parts.find(({ functionCall }) => functionCall).thoughtSignature, SIGNATURE);
    assert.equal(result.parts[0].functionResponse.name, TOOL);
  }
  const part = earlier ? { text: WORDS } : { functionCall: { name: TOOL, args: TRIP }, thoughtSignature: SIGNATURE };
  return {
    candidates: [{ content: { role: 'model', parts: [{ text: THOUGHT, thought: true }, part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 40, thoughtsTokenCount: 60 },
  };
}

function mistral(body) {
  lacks(body, 'max_completion_tokens', 'store', 'user');
  const earlier = chatSoFar(body);
  if (earlier) assert.match(earlier.tool_calls[0].id, /^[a-zA-Z0-9]{9}$/);
  const thought = { type: 'thinking', thinking: [{ type: 'text', text: THOUGHT }] };
  return completion(earlier, { content: [thought, ...(earlier ? [{ type: 'text', text: WORDS }] : [])] }, 'a1B2c3D4e');
}

function openrouter(body) {
  const details = [
    { type: 'reasoning.text', text: THOUGHT, signature: SIGNATURE, format: 'anthropic-claude-v1', index: 0 },
  ];
  const earlier = chatSoFar(body);
  if (earlier) assert.deepEqual(earlier.reasoning_details, details);
  return completion(earlier, { reasoning: THOUGHT, reasoning_details: details }, 'call_1', { cost: 0.25 });
}

/** A local server with no reasoning parser, which gives a call's arguments already parsed. */
function local(body) {
  lacks(body, 'max_completion_tokens');
  const earlier = chatSoFar(body);
  const call = { tool_calls: [{ id: 'call_1', function: { name: TOOL, arguments: TRIP } }] };
  return completion(
    earlier,
    earlier ? { content: `${THOUGHT}</think>${WORDS}` } : { content: `<think>${THOUGHT}`, ...call },
  );
}

const ROUTES = {
  '/openai-api/v1/responses': withBearer(responses),
  '/openai-api/v1/chat/completions': withBearer(openaiChat),
  '/azure/openai/v1/responses': azure(responses),
  '/azure/openai/v1/chat/completions': azure(openaiChat),
  '/anthropic/v1/messages': anthropic,
  '/google/v1beta/models/gemini-3-pro-preview:generateContent': gemini,
  '/mistral/v1/chat/completions': withBearer(mistral),
  '/openrouter/api/v1/chat/completions': withBearer(openrouter),
  '/local/v1/chat/completions': (body, { authorization }) => {
    assert.doesNotMatch(authorization, new RegExp(KEY), "another provider's key was sent here");
    return local(body);
  },
};

/** `env` has each provider's usual variables, pointed here. */
export async function startProviders() {
  const requests = [];
  const { url, stop } = await listen(
    createServer(async (request, response) => {
      const body = await json(request);
      requests.push(body);
      response.setHeader('content-type', 'application/json');
      try {
        assert.ok(request.url in ROUTES, `There is no ${request.url}`);
        response.end(JSON.stringify(ROUTES[request.url](body, request.headers)));
      } catch ({ message }) {
        response.writeHead(400).end(JSON.stringify({ error: { message } }));
      }
    }),
  );
  onTestFinished(stop);
  const keys = ['OPENAI', 'AZURE_OPENAI', 'ANTHROPIC', 'GEMINI', 'MISTRAL', 'OPENROUTER'].map((name) => [
    `${name}_API_KEY`,
    KEY,
  ]);
  const env = {
    ...Object.fromEntries(keys),
    OPENAI_BASE_URL: `${url}/openai-api/v1`,
    AZURE_OPENAI_ENDPOINT: `${url}/azure/`,
    ANTHROPIC_BASE_URL: `${url}/anthropic`,
    GOOGLE_GEMINI_BASE_URL: `${url}/google`,
    MISTRAL_BASE_URL: `${url}/mistral`,
    OPENROUTER_BASE_URL: `${url}/openrouter/api/v1`,
  };
  return { url, env, requests };
}
