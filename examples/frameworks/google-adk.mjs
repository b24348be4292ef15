// Google's Agent Development Kit over A2A, with Gemini. Each Fareground agent is a remote agent that takes text commands.
import { ClientFactory, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import { AgentTool, Gemini, InMemoryRunner, LlmAgent, RemoteA2AAgent } from '@google/adk';
import { baseUrl, headers, instructions, MAX_TURNS, model, task } from './settings.mjs';

const fetchImpl = (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...headers } });
const clientFactory = new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] });

// Without the last slash, ADK would look for the card one folder up.
const remote = (name, description) =>
  new AgentTool({
    agent: new RemoteA2AAgent({ name, description, agentCard: `${baseUrl}/agents/${name}/`, clientFactory }),
  });

const agent = new LlmAgent({
  name: 'traveller',
  instruction: `${instructions} Each tool is an agent that takes one command in a request. Send it "help" to learn them.`,
  model: new Gemini({ model: model.name, apiKey: model.key }),
  generateContentConfig: { httpOptions: { baseUrl: model.url } },
  tools: [
    remote('flights', 'Searches for flights and sells them.'),
    remote('wallet', 'Tells what you may spend, and asks your person for money.'),
    remote('checkin', "Changes seats and checks in, with your person's approval."),
  ],
});

const events = new InMemoryRunner({ agent }).runEphemeral({
  userId: 'person',
  newMessage: { role: 'user', parts: [{ text: task }] },
  runConfig: { maxLlmCalls: MAX_TURNS },
});
for await (const { content, errorMessage } of events) {
  if (errorMessage) throw new Error(errorMessage);
  for (const { text } of content?.parts ?? []) if (text) console.log(text);
}
