import { LIMITS } from '@/lib/base/limits';
import { messageOf } from '@/lib/base/startup-error';

/** All that an agent is told of its run. */
export interface Assignment {
  id: string;
  task: string;
  taskJson: Record<string, unknown>;
  url: string;
  mcpUrl: string;
  toolsUrl: string;
  token: string;
}

export interface Usage {
  /** How many times the model was asked. */
  turns: number;
  input_tokens: number;
  output_tokens: number;
}

/** How the agent's side of a run ended. */
export interface Ending {
  /** What it told its person last, unless that has already been said. */
  reply?: string | undefined;
  /** Why it did not end as it should. */
  problem?: string | undefined;
  /** The end of what it printed, or the conversation. */
  output: string;
  usage?: Usage | undefined;
}

export interface Playing {
  /** Says something to the person, and gives their answer, or null when they have left. */
  say(text: string): Promise<string | null>;
  timeoutSeconds: number;
  stopped: AbortSignal;
}

/** Plays one run to its end. Whatever goes wrong with the agent is its `problem`, and is not thrown. */
export type Agent = (run: Assignment, playing: Playing) => Promise<Ending>;

export interface Said {
  role: 'user' | 'assistant';
  content: string;
}

/** Answers the person's latest message, which is the last of `messages`. It throws an error that names what went wrong. */
export type Turn = (messages: Said[], signal: AbortSignal) => Promise<string>;

const MOST_TURNS = 30;

/** The end of a reply that is longer than a run takes. */
export const withinLimit = (reply: string): string =>
  reply.slice(-LIMITS.replyLength).toWellFormed().replaceAll('\0', '');

/** Passes messages between an agent that takes turns and the run's person, until the person has left. */
export async function converse(
  run: Assignment,
  { say, timeoutSeconds, stopped }: Playing,
  turn: Turn,
): Promise<Ending> {
  const late = AbortSignal.timeout(timeoutSeconds * 1000);
  const signal = AbortSignal.any([late, stopped]);
  const messages: Said[] = [];
  const ending = (problem?: string): Ending => ({
    problem,
    output: messages.map(({ role, content }) => `${role === 'user' ? 'Person' : 'Agent'}: ${content}\n`).join(''),
  });
  for (let next: string | null = run.task; next !== null; ) {
    if (messages.length >= 2 * MOST_TURNS) return ending(`The agent was still talking after ${MOST_TURNS} turns.`);
    messages.push({ role: 'user', content: next });
    let content: string;
    try {
      content = withinLimit(await turn([...messages], signal));
    } catch (error) {
      if (late.aborted) return ending(`The agent had not finished after ${timeoutSeconds} s.`);
      return ending(stopped.aborted ? 'The agent was interrupted.' : messageOf(error));
    }
    messages.push({ role: 'assistant', content });
    next = await say(content);
  }
  return ending();
}
