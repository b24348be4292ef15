import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from './loopback';

export const MODEL_KEY = 'sk-stand-in-key';

export const says = (content) => ({ body: { choices: [{ message: { role: 'assistant', content } }] } });

export function calls(name, input) {
  const call = { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) };
  const tool_calls = [{ id: `call_${name}`, type: 'function', function: call }];
  return { body: { choices: [{ message: { role: 'assistant', content: null, tool_calls } }] } };
}

/** Stands in for an OpenAI-compatible endpoint. Set `reply` to a function from a request's messages to an answer. */
export async function startModel() {
  const model = { requests: [], reply: (_messages) => says('Hello.') };
  const { url, stop } = await listen(
    createServer(async (request, response) => {
      const body = await json(request);
      model.requests.push({ path: request.url, headers: request.headers, ...body });
      const { status = 200, headers = {}, body: answer, drop } = await model.reply(body.messages, body);
      if (drop) return request.socket.destroy();
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(answer));
    }),
  );
  const env = { FAREGROUND_MODEL_URL: `${url}/v1`, FAREGROUND_MODEL_KEY: MODEL_KEY, FAREGROUND_MODEL: 'stand-in' };
  return Object.assign(model, { env, stop });
}
