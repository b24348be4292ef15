import { z } from 'zod';
import { SECOND_MS } from '@/lib/base/clock';
import { LIMITS } from '@/lib/base/limits';
import { integerField } from '@/lib/kernel/input/fields';
import { defineOperation } from '@/lib/kernel/operation';
import { nextDue } from '@/lib/payments/waiting';
import { advanceClock } from '@/lib/sandbox/sandboxes';

export const wait = defineOperation({
  name: 'wait',
  title: 'Wait',
  description: "Let time pass, as a refusal's retry_after asks.",
  input: z.object({ seconds: integerField(`At most ${LIMITS.waitSeconds}.`, 1, LIMITS.waitSeconds) }),
  output: z.object({
    waited_seconds: z
      .int()
      .describe('In a run they count without passing, and move its frozen clock only while a payment is processing.'),
    message: z.string().describe('Says so when the wait was shorter than asked.').optional(),
  }),
  example: () => ({ seconds: 1 }),
  inputsFrom: { seconds: 'person' },
  authority: 'anyone',
  safety: 'read',
  command: ['seconds'],
  summarize: ({ waited_seconds }) => `Waited ${waited_seconds} s.`,

  async handle({ seconds }, call) {
    if (call.sandbox.run === null) {
      const waited = Math.min(seconds, call.maxWaitSeconds);
      await call.pause(waited * SECOND_MS);
      const message = `One call waits at most ${waited} s for this client. Call again for the other ${seconds - waited}.`;
      return { waited_seconds: waited, ...(waited < seconds && { message }) };
    }
    await call.hurry(seconds);
    if (await nextDue(call.read, call.sandbox.id)) await call.commit((unit) => advanceClock(unit, seconds));
    return { waited_seconds: seconds };
  },
});
