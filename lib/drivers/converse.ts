import { LIMITS } from '@/lib/base/limits';
import { maskSecrets } from '@/lib/base/secrets';
import { speechIn } from '@/lib/base/speech';
import { messageOf } from '@/lib/base/startup-error';
import { type Assignment, type Ending, Outage, type RunControls } from './agent';

export interface Said {
  role: 'user' | 'assistant';
  content: string;
}

/** Answers the person's latest message, which is the last of `messages`. It throws an error that names what went wrong. */
export type Turn = (messages: Said[], signal: AbortSignal) => Promise<string>;

const MAX_TURNS = 30;

/** What the person hears of some words. Of more than a run takes, that is the end. */
export const heard = (words: string): string =>
  maskSecrets(speechIn(words)).slice(-LIMITS.replyLength).toWellFormed().replaceAll('\0', '');

export const secondsSince = (began: number): number => Math.round(performance.now() - began) / 1000;

/** Passes messages between an agent that takes turns and the run's person, until the person has left. */
export async function converse(
  run: Assignment,
  { say, timeoutSeconds, stopped }: RunControls,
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
    if (messages.length >= 2 * MAX_TURNS) return ending(`The agent was still talking after ${MAX_TURNS} turns.`);
    messages.push({ role: 'user', content: next });
    let content: string;
    try {
      content = heard(await turn([...messages], signal));
    } catch (error) {
      if (stopped.aborted) return ending('The agent was interrupted.');
      if (error instanceof Outage) return { ...ending(messageOf(error)), outage: true };
      return ending(late.aborted ? `The agent had not finished after ${timeoutSeconds} s.` : messageOf(error));
    }
    messages.push({ role: 'assistant', content });
    next = await say(content);
  }
  return ending();
}
