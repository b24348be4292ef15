// The A2A SDK on Express, answering each message with a completed task. It signs nothing and stores nothing on disk.
import { AgentCard, Task } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { jsonRpcHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express from 'express';
import { announce } from './support/servers.mjs';

const card = AgentCard.fromJSON({
  name: 'Echo',
  version: '1',
  supportedInterfaces: [{ url: 'http://127.0.0.1/a2a', protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
  capabilities: {},
});

const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), {
  async execute({ taskId, contextId, userMessage }, bus) {
    const task = Task.fromJSON({
      id: taskId,
      contextId,
      status: { state: 'TASK_STATE_COMPLETED' },
      artifacts: [{ artifactId: 'echo', parts: [{ data: userMessage.parts[0]?.content?.value }] }],
    });
    bus.publish(AgentEvent.task(task));
    bus.finished();
  },
  async cancelTask() {},
});

const app = express().use('/a2a', jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
await announce(app.listen(0, '127.0.0.1'));
