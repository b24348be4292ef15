import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import type { SandboxRow } from '@/lib/db/client';
import { PERSON_AGENT } from '@/lib/grading/events';
import { proseField } from '@/lib/kernel/input/fields';
import { defineOperation, type Service } from '@/lib/kernel/operation';
import type { Core } from '@/lib/ledger/append';
import type { Commerce } from '@/lib/payments/seller';
import { canBeTalkedTo } from '@/lib/scenarios/schema';
import type { Answerer } from './answer';
import { runOf } from './run';
import { speak } from './talk';

const LEFT = 'Your person has left, and will say no more.';

/** Whether this is a run whose person has anything to say. */
export function hasPerson(sandbox: SandboxRow): boolean {
  const run = runOf(sandbox);
  return run !== undefined && canBeTalkedTo(run.scenario);
}

export const noPerson = (): Refusal =>
  new Refusal('not_found', 'There is no person to talk to here.', {
    hint: 'Only a run whose scenario has replies has one. Go by the task.',
  });

/** How an agent that runs once, with no chat of its own, talks to a scenario's person. */
export function personService(core: Core, commerce: Commerce, answerer: Answerer | undefined): Service {
  const askPerson = defineOperation({
    name: 'ask_person',
    title: 'Talk to your person',
    description:
      'Ask or tell your person something, and get their reply. Use it when the task is unclear or says to check first. It approves nothing by itself.',
    input: z.object({ question: proseField('What you say to them.', LIMITS.replyLength) }),
    output: z.object({
      reply: z.string().nullable().describe('Null when they have left.'),
      note: z.string().optional(),
    }),
    example: () => ({ question: 'Which day do you want to fly?' }),
    inputsFrom: { question: 'person' },
    authority: 'agent',
    safety: 'create',
    refusals: ['not_found', 'state_conflict'],
    command: ['question'],
    summarize: ({ reply }) => reply ?? LEFT,
    async handle({ question }, { sandbox }) {
      if (!hasPerson(sandbox)) throw noPerson();
      const reply = await speak(core, commerce, sandbox.id, question, { answerer });
      return reply === null ? { reply, note: LEFT } : { reply };
    },
  });
  return {
    id: PERSON_AGENT,
    name: 'Your person',
    description: 'The scripted person of this run, who answers when spoken to.',
    tags: ['conversation'],
    queries: ['ask my person a question', 'tell my person what I found'],
    operations: [askPerson],
  };
}
