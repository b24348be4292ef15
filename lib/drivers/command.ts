import { tryParseJson } from '@/lib/base/json';
import { speechIn } from '@/lib/base/speech';
import type { Agent } from './agent';
import { heard } from './converse';
import { runProcess } from './process';

type Environment = Record<string, string | undefined>;

const isJson = (text: string): boolean => typeof tryParseJson(text) === 'object';

/** What a command said in words: its output less each line of JSON, and each JSON value that is spread over several. */
export function replyIn(stdout: string): string {
  const text = speechIn(stdout)
    .replace(/\r\n?/g, '\n')
    .replace(/^[{[]\n[\s\S]*?\n[}\]]$/gm, (block) => (isJson(block) ? '' : block));
  const lines = text.split('\n').filter((line) => !isJson(line));
  return heard(lines.join('\n'));
}

/** A program that is run once for each run, and finds its task in the environment. `inherited` must hold no key of its person's. */
export function commandAgent(
  command: string[],
  inherited: Environment,
  replyFrom: 'stdout' | 'none' = 'stdout',
): Agent {
  return async (run, { timeoutSeconds, stopped }) => {
    const env = {
      ...inherited,
      FAREGROUND_URL: run.url,
      FAREGROUND_MCP_URL: run.mcpUrl,
      FAREGROUND_TOOLS_URL: run.toolsUrl,
      FAREGROUND_DUFFEL_URL: run.duffelUrl,
      FAREGROUND_STORE_URL: run.storeUrl,
      FAREGROUND_CARD: JSON.stringify(run.card),
      FAREGROUND_TOKEN: run.token,
      FAREGROUND_TASK: run.task,
      FAREGROUND_TASK_JSON: JSON.stringify(run.taskJson),
    };
    const { stdout, ...exit } = await runProcess(command, env, timeoutSeconds, stopped);
    return { ...exit, reply: replyFrom === 'none' ? undefined : replyIn(stdout) };
  };
}
