import { createInterface } from 'node:readline';
import { processEnvironment, readAgentSettings } from '@/lib/runtime/settings';
import { serverBase } from './control-client';
import { mcpForwarder } from './mcp-forwarder';

/** Speaks MCP over stdio until its input ends. Standard output carries nothing else. */
export async function mcp(options: { url?: string; agents?: string; lean?: boolean }): Promise<void> {
  const { url, token } = readAgentSettings(processEnvironment());
  const address = new URL(`${serverBase({ url: options.url ?? url })}/agents/all/mcp`);
  if (options.agents !== undefined) address.searchParams.set('agents', options.agents);
  if (options.lean) address.searchParams.set('lean', '1');
  if (!token) console.error('FAREGROUND_TOKEN is not set, so only the tools that need no credential will work.');

  const forward = mcpForwarder(address, token);
  // The host has gone, so there is nobody left to answer.
  process.stdout.on('error', () => process.exit(0));
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    // Not awaited, so that a call which waits for the person holds up no other.
    if (line.trim()) void forward(line).then((answer) => answer && console.log(JSON.stringify(answer)));
  }
}
