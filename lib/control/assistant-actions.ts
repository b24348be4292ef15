import { z } from 'zod';
import { DEFAULT_SANDBOX } from '@/lib/base/ids';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import { choiceField, verbatimField } from '@/lib/kernel/input/fields';
import { draw } from '@/lib/sandbox/counters';
import { type AssistantModel, type ControlContext, ownerAction } from './action';
import { askAssistant } from './assistant-step';

const assistantOffer = z.object({
  model: z.string().nullable().describe("The model's name, when this person may use it."),
  withheld: z.boolean().describe('Whether there is one that they may not use.'),
});

export type AssistantOffer = z.output<typeof assistantOffer>;

const text = (description: string): z.ZodString => verbatimField(description, LIMITS.modelTextLength);
const id = (description: string): z.ZodString => verbatimField(description, LIMITS.idLength);
const carried = verbatimField(
  'What came with it as carried: reasoning that the model needs back.',
  LIMITS.modelCarriedLength,
).optional();

const message = z.object({
  role: choiceField('Who speaks.', ['user', 'assistant', 'tool']),
  text: text('What was said, or the result of a call.').default(''),
  calls: z
    .array(
      z.object({
        id: id("The model's id for it."),
        name: id('The tool.'),
        input: text('Its arguments, as JSON.'),
      }),
    )
    .max(LIMITS.modelCalls)
    .describe('The calls that the model asked for.')
    .optional(),
  carried,
  call_id: id('The call that this is the result of.').optional(),
});

function modelFor({ model, principal }: ControlContext): AssistantModel | undefined {
  return model && (principal.isOperator || model.guestSteps > 0) ? model : undefined;
}

/** Counted by real time and in the operator's sandbox, because a guest can move their own clock or start afresh. */
function chargeGuests({ core }: ControlContext, limit: number): Promise<void> {
  return core.store.commit(DEFAULT_SANDBOX, async ({ db, sandbox }) => {
    const allowance = { name: 'model-steps', holder: 'guests', per: 'day', limit } as const;
    const overdrawn = await draw({ db, sandbox, now: core.clock() }, [allowance]);
    if (!overdrawn) return;
    throw new Refusal('quota_exhausted', `Guests have used today's ${limit} steps of the operator's model.`, {
      hint: 'Use the scripted agent, or come back after midnight UTC.',
      retryAfterSeconds: overdrawn.retryAfterSeconds,
    });
  });
}

export const assistantActions = {
  'GET /assistant': ownerAction({
    summary: 'Learn whether a model drives the assistant for you',
    output: assistantOffer,
    async handle(context) {
      const model = modelFor(context)?.name ?? null;
      return { model, withheld: model === null && context.model !== undefined };
    },
  }),
  'POST /assistant/steps': ownerAction({
    summary: "Ask the operator's model for the assistant's next words or calls. It runs no tool.",
    input: z.object({
      messages: z.array(message).min(1).max(LIMITS.modelMessages).describe('The conversation, oldest first.'),
    }),
    output: z.object({
      text: z.string(),
      calls: z.array(z.object({ id: z.string(), name: z.string(), input: z.string() })),
      carried,
    }),
    example: { messages: [{ role: 'user', text: 'Check me in for ABC123, Smith.' }] },
    async handle(context, { messages }) {
      const { principal } = context;
      const model = modelFor(context);
      if (!context.model)
        throw new Refusal('not_found', 'This server has no model.', { hint: 'The operator sets FAREGROUND_MODEL.' });
      if (!model) {
        throw new Refusal('owner_required', "Only the operator may use the operator's model.", {
          hint: 'The operator can open it to guests with FAREGROUND_MODEL_GUEST_STEPS.',
        });
      }
      if (!principal.isOperator) await chargeGuests(context, model.guestSteps);
      return askAssistant(context, model, messages);
    },
  }),
};
