import { readFileSync } from 'node:fs';
import { decoderFor } from '@/lib/base/bytes';
import { hideSecrets, looksSecret, secretsInUrl } from '@/lib/base/secrets';
import { explaining } from '@/lib/base/startup-error';
import { UsageError } from '@/lib/cli/usage-error';
import { sha256Hex } from '@/lib/crypto/hash';
import type { Agent } from '@/lib/drivers/agent';
import { commandAgent } from '@/lib/drivers/command';
import type { ServiceAddress } from '@/lib/drivers/service-address';
import type { Model } from '@/lib/models/model';
import { hasPrice } from '@/lib/models/usage';
import { processEnvironment, variablesOf } from '@/lib/runtime/settings';
import { type ModelFlags, modelsOf } from './model-flags';

export interface AgentFlags extends ModelFlags {
  reply?: 'stdout' | 'none';
  agentUrl?: string;
  agentProtocol?: ServiceAddress['protocol'];
  agentHeader?: string[];
  agentModel?: string;
  system?: string;
  maxCost?: string;
}

export interface Players {
  /** Is made once the operator key that it must not see is known. */
  agent(operatorKey: string): Agent;
  judge: Model | undefined;
  person: Model | undefined;
  maxCost: number | undefined;
  /** What tells this agent and judge from others, by flag. */
  settings: Record<string, string | number | undefined>;
}

/** Our own keys, and whatever else would let an agent play its own person. */
const isWithheld = (name: string): boolean =>
  /^FAREGROUND_/i.test(name) && (looksSecret(name) || /_(DATABASE_URL|DATA_DIR)$/i.test(name));

function headerOf(given: string): [string, string] {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*([ -~]*)$/.exec(given) ?? [];
  // The value is not repeated, since it is usually a credential.
  if (name === undefined || value === undefined)
    throw new UsageError('--agent-header must be "Name: value", in plain ASCII.');
  return [name.toLowerCase(), value.trim()];
}

function promptIn(file: string): string {
  const bytes = explaining(`Cannot read --system ${file}`, () => readFileSync(file), UsageError);
  return decoderFor(bytes).decode(bytes).replace(/\r\n?/g, '\n').trim();
}

function checkFlags(command: string[], flags: AgentFlags): void {
  const kinds = { 'a command': command[0], '--agent-url': flags.agentUrl, '--model': flags.model };
  const given = Object.entries(kinds).flatMap(([kind, value]) => (value === undefined ? [] : kind));
  if (given.length === 0)
    throw new UsageError(
      'Name your agent after --, as in: fareground test -- node my-agent.js. Or give --agent-url or --model.',
    );
  if (given.length > 1) throw new UsageError(`Give one agent, and not both ${given.join(' and ')}.`);
  const isAssisted = flags.judgeModel ?? flags.personModel;
  const strays: [flag: string, value: unknown, kind: string][] = [
    ['--reply', flags.reply, 'a command'],
    ['--agent-protocol', flags.agentProtocol, '--agent-url'],
    ['--agent-header', flags.agentHeader, '--agent-url'],
    ['--system', flags.system, '--model'],
    ['--model-url', isAssisted ? undefined : flags.modelUrl, '--model'],
    ['--model-retries', isAssisted ? undefined : flags.modelRetries, '--model'],
    ['--max-output-tokens', flags.maxOutputTokens, '--model'],
    ['--temperature', flags.temperature, '--model'],
    ['--reasoning-effort', flags.reasoningEffort, '--model'],
    ['--agent-model', flags.agentProtocol === 'openai' ? undefined : flags.agentModel, '--agent-protocol openai'],
    ['--judge-url', isAssisted ? undefined : flags.judgeUrl, '--judge-model or --person-model'],
  ];
  for (const [flag, value, kind] of strays)
    if (value !== undefined && kind !== given[0]) throw new UsageError(`${flag} goes only with ${kind}.`);
}

/** A limit that could not be kept is refused, before anything is spent. */
async function maxCostOf(
  given: string | undefined,
  models: Pick<Model, 'name' | 'url'>[],
): Promise<number | undefined> {
  if (given === undefined) return undefined;
  const dollars = Number(/^\$?(\d*\.?\d+)$/.exec(given.trim())?.[1]);
  if (!(dollars > 0))
    throw new UsageError(`--max-cost is "${given}", but it must be US dollars above zero, such as 2.50.`);
  if (!(await Promise.all(models.map(hasPrice))).includes(true)) {
    const why = models[0] ? `no price is known for ${models[0].name}` : "Fareground can't see what this agent spends";
    throw new UsageError(`--max-cost can't be kept, because ${why}.`);
  }
  return dollars;
}

async function agentOf(
  command: string[],
  flags: AgentFlags,
  model: Model | undefined,
): Promise<Pick<Players, 'agent' | 'settings'>> {
  const { agentUrl: url, agentProtocol: protocol = 'fareground', agentHeader = [], agentModel, system, reply } = flags;
  if (url !== undefined) {
    const headers = Object.fromEntries(agentHeader.map(headerOf));
    hideSecrets([...Object.values(headers), ...secretsInUrl(url)]);
    if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
      throw new UsageError(`--agent-url ${url} is not an http or https address.`);
    const agent = (await import('@/lib/drivers/service')).serviceAgent({ url, protocol, headers, model: agentModel });
    return {
      agent: () => agent,
      settings: { '--agent-url': url, '--agent-protocol': protocol, '--agent-model': agentModel },
    };
  }
  if (model) {
    const prompt = system === undefined ? undefined : promptIn(system);
    const agent = (await import('@/lib/drivers/model')).modelAgent(model, prompt);
    const settings = {
      '--model': flags.model,
      "the model's address": model.url,
      '--system': prompt && `a prompt with the hash ${sha256Hex(prompt).slice(0, 12)}`,
      '--max-output-tokens': model.maxOutputTokens,
      '--temperature': model.temperature,
      '--reasoning-effort': model.reasoningEffort,
    };
    return { agent: () => agent, settings };
  }
  const inherited = (operatorKey: string) =>
    Object.entries(processEnvironment()).filter(([name, value]) => !isWithheld(name) && !value?.includes(operatorKey));
  return {
    agent: (operatorKey) => commandAgent(command, Object.fromEntries(inherited(operatorKey)), reply),
    settings: { 'the command': JSON.stringify(command), '--reply': reply ?? 'stdout' },
  };
}

/** The one agent that the flags name, and its judge. Refuses any other call. */
export async function playersOf(command: string[], flags: AgentFlags): Promise<Players> {
  checkFlags(command, flags);
  const { model, judge, person } = modelsOf(flags, variablesOf(processEnvironment()));
  const { agent, settings } = await agentOf(command, flags, model);
  const served = flags.agentModel === undefined ? undefined : { name: flags.agentModel, url: flags.agentUrl ?? '' };
  const maxCost = await maxCostOf(
    flags.maxCost,
    [model, served, judge, person].filter((one) => one !== undefined),
  );
  return {
    agent,
    judge,
    person,
    maxCost,
    settings: {
      ...settings,
      '--judge-model': judge && `${judge.name} at ${judge.url}`,
      '--person-model': person && `${person.name} at ${person.url}`,
    },
  };
}
