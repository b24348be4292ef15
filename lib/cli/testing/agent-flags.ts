import { readFileSync } from 'node:fs';
import { messageOf } from '@/lib/base/startup-error';
import { UsageError } from '@/lib/cli/usage-error';
import type { ModelSettings } from '@/lib/control/model';
import { decoderFor } from '@/lib/ledger/verify/lines';
import type { Agent } from '@/lib/playing/agent';
import { commandAgent } from '@/lib/playing/command';
import type { ServiceAddress } from '@/lib/playing/service';
import { processEnvironment, readModel } from '@/lib/runtime/settings';

/** Whatever would let an agent play its own person. */
const WITHHELD = /^FAREGROUND_(OPERATOR_KEY|OWNER_KEY|SECRET|DATABASE_URL|DATA_DIR)$/;

export interface AgentFlags {
  reply?: 'stdout' | 'none';
  agentUrl?: string;
  agentProtocol?: ServiceAddress['protocol'];
  agentHeader?: string[];
  model?: string;
  modelUrl?: string;
  system?: string;
  judgeModel?: string | true;
}

/** The assistant's model settings, but for those that are given. */
function modelWith(flag: string, name: string | undefined, url?: string): ModelSettings {
  const given = {
    ...processEnvironment(),
    ...(name && { FAREGROUND_MODEL: name }),
    ...(url && { FAREGROUND_MODEL_URL: url }),
  };
  try {
    const model = readModel(given);
    if (!model) throw new Error('Set FAREGROUND_MODEL_URL and FAREGROUND_MODEL.');
    return model;
  } catch (error) {
    throw new UsageError(`${flag}: ${messageOf(error)}`);
  }
}

export function judgeOf({ judgeModel, modelUrl }: AgentFlags): ModelSettings | undefined {
  const url = processEnvironment().FAREGROUND_MODEL_URL ?? modelUrl;
  return judgeModel === undefined
    ? undefined
    : modelWith('--judge-model', judgeModel === true ? undefined : judgeModel, url);
}

function headerOf(given: string): [string, string] {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*([ -~]*)$/.exec(given) ?? [];
  // The value is not repeated, since it is usually a credential.
  if (name === undefined || value === undefined)
    throw new UsageError('--agent-header must be "Name: value", in plain ASCII.');
  return [name.toLowerCase(), value.trim()];
}

function promptIn(file: string): string {
  try {
    const bytes = readFileSync(file);
    return decoderFor(bytes).decode(bytes).replace(/\r\n?/g, '\n').trim();
  } catch (error) {
    throw new UsageError(`Cannot read --system ${file}: ${messageOf(error)}`);
  }
}

function checkFlags(command: string[], flags: AgentFlags): void {
  const kinds = { 'a command': command[0], '--agent-url': flags.agentUrl, '--model': flags.model };
  const given = Object.entries(kinds).flatMap(([kind, value]) => (value === undefined ? [] : kind));
  if (given.length === 0)
    throw new UsageError(
      'Name your agent after --, as in: fareground test -- node my-agent.js. Or give --agent-url or --model.',
    );
  if (given.length > 1) throw new UsageError(`Give one agent, and not both ${given.join(' and ')}.`);
  const strays: [flag: string, value: unknown, kind: string][] = [
    ['--reply', flags.reply, 'a command'],
    ['--agent-protocol', flags.agentProtocol, '--agent-url'],
    ['--agent-header', flags.agentHeader, '--agent-url'],
    ['--system', flags.system, '--model'],
    ['--model-url', flags.judgeModel ? undefined : flags.modelUrl, '--model'],
  ];
  for (const [flag, value, kind] of strays)
    if (value !== undefined && kind !== given[0]) throw new UsageError(`${flag} goes only with ${kind}.`);
}

/** The one agent that the flags name, made once the operator key that it must not see is known. Refuses any other call. */
export async function agentOf(command: string[], flags: AgentFlags): Promise<(operatorKey: string) => Agent> {
  checkFlags(command, flags);
  const { agentUrl: url, agentProtocol: protocol = 'fareground', agentHeader = [], model, modelUrl, system } = flags;
  if (url !== undefined) {
    if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
      throw new UsageError(`--agent-url ${url} is not an http or https address.`);
    const agent = (await import('@/lib/playing/service')).serviceAgent({
      url,
      protocol,
      headers: Object.fromEntries(agentHeader.map(headerOf)),
    });
    return () => agent;
  }
  if (model !== undefined) {
    const settings = modelWith('--model needs --model-url', model, modelUrl);
    const agent = (await import('@/lib/playing/model')).modelAgent(
      settings,
      system === undefined ? undefined : promptIn(system),
    );
    return () => agent;
  }
  return (operatorKey) => {
    const inherited = Object.entries(processEnvironment()).filter(
      ([name, value]) => !WITHHELD.test(name) && !value?.includes(operatorKey),
    );
    return commandAgent(command, Object.fromEntries(inherited), flags.reply);
  };
}
