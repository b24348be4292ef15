import { createRequire } from 'node:module';
import { join } from 'node:path';
import { FRAMEWORKS } from '../../scripts/frameworks.mjs';

export const TOKEN_GOAL = 7_000;
/** A framework adds words and schemas of its own. */
export const FRAMEWORK_TOKEN_GOAL = 8_000;

/**
 * Counts a value's JSON in OpenAI's o200k_base encoding. The frameworks package must be installed.
 * @param {unknown} value
 * @returns {number}
 */
export function countTokens(value) {
  const tokenizer = createRequire(join(FRAMEWORKS, 'package.json'))('gpt-tokenizer/encoding/o200k_base');
  return tokenizer.countTokens(typeof value === 'string' ? value : JSON.stringify(value));
}

/**
 * Plays a run of flight-basic as a model that makes no mistake would: it searches, buys, and says so. Each of those three
 * turns is sent the tools and the conversation so far.
 * @param {string} address An MCP address in the run's sandbox.
 * @param {{ token: string, task: string, task_json: Record<string, unknown> }} run
 * @returns {Promise<{ tools: number, definitions: number, search: number, total: number }>}
 */
export async function purchaseTokens(address, { token, task, task_json: { origin, destination, departure_date } }) {
  /** @type {(method: string, params: object) => Promise<{ tools: Record<string, unknown>[], content: [{ text: string }], isError?: true }>} */
  const ask = async (method, params) => {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const { result, error } = await (await fetch(address, { method: 'POST', headers, body })).json();
    if (error || result.isError) throw new Error(`${method} was refused: ${JSON.stringify(error ?? result)}`);
    return result;
  };

  const tools = (await ask('tools/list', {})).tools.map(({ name, description, inputSchema: parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  /** @type {object[]} */
  const messages = [{ role: 'user', content: task }];
  let total = countTokens({ messages, tools });

  /** @type {(name: string, input: object) => Promise<string>} */
  const call = async (name, input) => {
    const [{ text }] = (await ask('tools/call', { name, arguments: input })).content;
    const request = { id: name, type: 'function', function: { name, arguments: JSON.stringify(input) } };
    messages.push({ role: 'assistant', tool_calls: [request] }, { role: 'tool', tool_call_id: name, content: text });
    total += countTokens({ messages, tools });
    return text;
  };
  const found = await call('search_flights', { origin, destination, departure_date });
  await call('create_checkout', { quote_id: JSON.parse(found).options.at(-1).id });
  return { tools: tools.length, definitions: countTokens(tools), search: countTokens(found), total };
}
