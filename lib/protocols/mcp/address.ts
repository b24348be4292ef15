import { LRUCache } from 'lru-cache';
import { quoted, Refusal } from '@/lib/base/refusal';
import { agentNames, type Service } from '@/lib/kernel/operation';
import { everyTool, type Toolbox, toolboxOf } from './toolbox';

const SELECTIONS_KEPT = 100;

/** Gives the tools for the agents that an address names, or for an address that names none. */
export type ToolChooser = (agents: string[] | undefined) => Toolbox;

export interface McpAddress {
  toolbox: Toolbox;
  lean: boolean;
}

export const isNamedIn = (agents: string[], { id, family }: Service): boolean =>
  agents.includes(id) || agents.includes(family?.id ?? id);

/** For a combined server. Refuses a name that is neither an agent's nor a family's. */
export function chooseAmong(services: readonly Service[]): ToolChooser {
  const known = agentNames(services);
  const all = everyTool(services);
  const selections = new LRUCache<string, Toolbox>({ max: SELECTIONS_KEPT });
  return (agents) => {
    if (agents === undefined) return all;
    const unknown = agents.find((name) => !known.includes(name));
    if (unknown !== undefined || agents.length === 0) {
      const problem = unknown === undefined ? 'names no agent' : `has ${quoted(unknown)}, which is no agent`;
      throw new Refusal('request_invalid', `agents in the address ${problem}. The agents are ${known.join(', ')}.`, {
        hint: 'Name them with commas between, as in ?agents=flights,wallet.',
      });
    }
    const chosen = services.filter((service) => isNamedIn(agents, service));
    const key = chosen.map(({ id }) => id).join();
    const toolbox = selections.get(key) ?? everyTool(chosen);
    selections.set(key, toolbox);
    return toolbox;
  };
}

/** For an agent's own server, where there is nothing to choose. */
export function onlyOf(service: Service): ToolChooser {
  const toolbox = toolboxOf(service);
  return (agents) => {
    if (agents === undefined || agents.join() === service.id) return toolbox;
    throw new Refusal('request_invalid', `This address serves only ${service.id}, so agents cannot choose others.`, {
      hint: 'Use /agents/all/mcp with the same query.',
    });
  };
}

/** Reads `?agents=` and `?lean=`. Throws `request_invalid` for a value that it doesn't know. */
export function readAddress({ searchParams: query }: URL, choose: ToolChooser): McpAddress {
  const lean = query.get('lean') ?? '0';
  if (!/^(|1|true|0|false)$/i.test(lean))
    throw new Refusal('request_invalid', `lean in the address is ${quoted(lean)}, but it must be 1 or 0.`, {
      hint: 'Write ?lean=1, with & before any other parameter.',
    });
  const agents = query.has('agents')
    ? (query
        .getAll('agents')
        .join()
        .toLowerCase()
        .match(/[^\s,]+/g) ?? [])
    : undefined;
  return { toolbox: choose(agents), lean: !/^(0|false)$/i.test(lean) };
}
