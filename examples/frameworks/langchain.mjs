// LangChain over MCP. Put any other chat model in place of this one.
import { MultiServerMCPClient } from '@langchain/mcp-adapters';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent } from 'langchain';
import { headers, instructions, MAX_TURNS, model, task, toolsUrl } from './settings.mjs';

const fareground = new MultiServerMCPClient({ fareground: { transport: 'http', url: toolsUrl, headers } });
try {
  const agent = createAgent({
    model: new ChatOpenAI({ model: model.name, apiKey: model.key, configuration: { baseURL: model.url } }),
    systemPrompt: instructions,
    tools: await fareground.getTools(),
  });
  // A turn is two steps: the model's, and its tools'.
  const { messages } = await agent.invoke({ messages: [task] }, { recursionLimit: 2 * MAX_TURNS });
  console.log(messages.at(-1).text);
} finally {
  await fareground.close();
}
