import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { listen } from './loopback';

// A script is a list of steps. Each takes all that the tools have answered so far, as text, and gives [agent, tool, input].

/** Chat Completions, where each operation is a tool. A framework may put its server's name before a tool's. */
function chatReply({ messages, tools }, next) {
  const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => JSON.stringify(content));
  const [, tool, input] = next(results) ?? [];
  const name = tool && tools.find((listed) => listed.function.name.endsWith(tool)).function.name;
  const call = { id: `call_${results.length}`, type: 'function', function: { name, arguments: JSON.stringify(input) } };
  const message = { role: 'assistant', ...(tool ? { content: null, tool_calls: [call] } : { content: 'Done.' }) };
  const choices = [{ index: 0, message, finish_reason: tool ? 'tool_calls' : 'stop' }];
  return { id: `chat_${results.length}`, object: 'chat.completion', created: 0, model: 'scripted', choices };
}

/** Gemini's generateContent, where each agent is a tool that takes a command. */
function geminiReply({ contents }, next) {
  const results = contents.flatMap(({ parts }) => parts.filter((part) => part.functionResponse));
  const [name, tool, input = {}] = next(results.map((part) => JSON.stringify(part.functionResponse.response))) ?? [];
  const request = [tool, ...Object.entries(input).map(([field, value]) => `${field}=${value}`)].join(' ');
  const part = tool ? { functionCall: { name, args: { request } } } : { text: 'Done.' };
  return { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] };
}

/** A model on loopback that plays a script, then says "Done." `env` points a framework example at it, with tracing off. */
export async function startScriptedModel(script) {
  const model = { requests: [], heard: [] };
  const next = (results) => {
    model.heard = results;
    return script[results.length]?.(results.join('\n'));
  };
  const { url, stop } = await listen(
    createServer(async (request, response) => {
      const body = await json(request);
      model.requests.push(body);
      response.setHeader('content-type', 'application/json');
      try {
        response.end(JSON.stringify((body.contents ? geminiReply : chatReply)(body, next)));
      } catch (error) {
        response.writeHead(400).end(JSON.stringify({ error: { message: `${error}, after ${model.heard}` } }));
      }
    }),
  );
  onTestFinished(stop);
  const tracing = { LANGSMITH_TRACING: 'false', LANGCHAIN_TRACING_V2: 'false', OTEL_SDK_DISABLED: 'true' };
  return Object.assign(model, {
    env: { MODEL_URL: url, MODEL_NAME: 'gemini-scripted', MODEL_KEY: 'none', ...tracing },
  });
}
