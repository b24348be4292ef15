// The OpenAI Agents SDK over MCP, with any model that speaks Chat Completions.
import { Agent, MCPServerStreamableHttp, OpenAIChatCompletionsModel, run, setTracingDisabled } from '@openai/agents';
import OpenAI from 'openai';
import { headers, instructions, MAX_TURNS, model, task, toolsUrl } from './settings.mjs';

// Traces go to OpenAI, whoever serves the model.
setTracingDisabled(true);

const fareground = new MCPServerStreamableHttp({ name: 'fareground', url: toolsUrl, requestInit: { headers } });
await fareground.connect();
try {
  const agent = new Agent({
    name: 'Traveller',
    instructions,
    model: new OpenAIChatCompletionsModel(new OpenAI({ baseURL: model.url, apiKey: model.key }), model.name),
    mcpServers: [fareground],
  });
  console.log((await run(agent, task, { maxTurns: MAX_TURNS })).finalOutput);
} finally {
  await fareground.close();
}
