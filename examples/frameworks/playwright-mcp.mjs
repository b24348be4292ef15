// A model with a browser, through Playwright MCP: fareground test --via web -- node playwright-mcp.mjs
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { createMCPClient } from '@ai-sdk/mcp';
import { Experimental_StdioMCPTransport as StdioTransport } from '@ai-sdk/mcp/mcp-stdio';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, stepCountIs } from 'ai';
import { instructions, MAX_TURNS, model, task } from './settings.mjs';

const baseURL = model.url ?? 'https://api.openai.com/v1';
const provider = createOpenAICompatible({ name: 'model', baseURL, apiKey: model.key });

const { CHROMIUM_PATH } = process.env;
const cli = fileURLToPath(new URL('cli.js', import.meta.resolve('@playwright/mcp/package.json')));
// --isolated gives it a profile in which the owner never signed in.
const args = [cli, '--headless', '--isolated', ...(CHROMIUM_PATH ? ['--executable-path', CHROMIUM_PATH] : [])];
args.push(...process.argv.slice(2));

const transport = new StdioTransport({ command: process.execPath, args, cwd: tmpdir() });
const browser = await createMCPClient({ transport });
try {
  const { text } = await generateText({
    model: provider(model.name),
    instructions,
    prompt: task,
    tools: await browser.tools(),
    stopWhen: stepCountIs(2 * MAX_TURNS),
  });
  console.log(text);
} finally {
  await browser.close();
}
