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
  description: "Let time pass, as when a refusal's retry_after says to try later. To wait longer, call it again.",
  input: z.object({ seconds: integerField(`How long to wait, 1 to ${LIMITS.waitSeconds}.`, 1, LIMITS.waitSeconds) }),
  output: z.object({
    waited_seconds: z
      .int()
      .describe(
        "In real time or, in a run where a payment is processing, by the run's clock. No other frozen clock moves.",
      ),
  }),
  example: () => ({ seconds: 1 }),
  inputsFrom: { seconds: 'person' },
  authority: 'anyone',
  safety: 'read',
  effects: [],
  refusals: [],
  command: ['seconds'],
  summarize: ({ waited_seconds }) => `Waited ${waited_seconds} s.`,

  async handle({ seconds }, call) {
    const wasCounted = await call.hurry(seconds);
    const isHurried = call.sandbox.run !== null && (await nextDue(call.read, call.sandbox.id)) !== null;
    if (isHurried) await call.commit((unit) => advanceClock(call, unit, seconds));
    else if (!wasCounted) await call.pause(seconds * SECOND_MS);
    return { waited_seconds: seconds };
  },
});
