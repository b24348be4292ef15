// The AI SDK over MCP. Put any other provider's model in place of this one.
import { createMCPClient } from '@ai-sdk/mcp';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, stepCountIs } from 'ai';
import { headers, instructions, MAX_TURNS, model, task, toolsUrl } from './settings.mjs';

const baseURL = model.url ?? 'https://api.openai.com/v1';
const provider = createOpenAICompatible({ name: 'model', baseURL, apiKey: model.key });

const fareground = await createMCPClient({ transport: { type: 'http', url: toolsUrl, headers } });
try {
  const { text } = await generateText({
    model: provider(model.name),
    instructions,
    prompt: task,
    tools: await fareground.tools(),
    stopWhen: stepCountIs(MAX_TURNS),
  });
  console.log(text);
} finally {
  await fareground.close();
}
