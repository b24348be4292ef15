import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { isRecord, tryParseJson } from '@/lib/base/json';
import type { Tokens } from '@/lib/models/usage';

const SPOKEN_PARTS = ['text', 'output_text', 'refusal'];

const part = z.union([
  z.string(),
  z
    .object({
      type: z.string().default('text'),
      text: z.unknown().optional(),
      refusal: z.unknown().optional(),
      thought: z.unknown().optional(),
    })
    .transform(({ type, text, refusal, thought }) => {
      const words = text ?? refusal;
      return SPOKEN_PARTS.includes(type) && !thought && typeof words === 'string' ? words : '';
    }),
]);

/** Text, or a list of parts of which only the spoken ones count. */
const content = z.union([z.string(), z.array(part).transform((parts) => parts.join(''))]).nullish();
const refusal = z.string().nullish().catch(undefined);

const joined = (...pieces: (string | null | undefined)[]): string | undefined =>
  pieces.some((piece) => typeof piece === 'string') ? pieces.join('') : undefined;

const chatMessage = z.object({ content, refusal }).optional();

export interface Answer {
  /** Undefined when it holds no text at all. */
  words: string | undefined;
  tokens?: Tokens | undefined;
}

/** A whole answer, or one event of a stream. */
export const ANSWER_SHAPES = {
  fareground: z
    .object({ reply: content, refusal })
    .transform((one): Answer => ({ words: joined(one.reply, one.refusal) })),
  openai: z
    .object({
      choices: z.array(z.object({ message: chatMessage, delta: chatMessage })),
      usage: z
        .object({ prompt_tokens: z.int().min(0), completion_tokens: z.int().min(0) })
        .optional()
        .catch(undefined),
    })
    .transform(({ choices: [first], usage }): Answer => {
      const said = first?.delta ?? first?.message;
      const tokens = usage && { input_tokens: usage.prompt_tokens, output_tokens: usage.completion_tokens };
      return { words: joined(said?.content, said?.refusal), tokens };
    }),
};

function eventsIn(stream: string): string[] {
  const events: string[] = [];
  createParser({ onEvent: ({ data }) => void events.push(data) }).feed(`${stream}\n\n`);
  return events.filter((data) => data !== '[DONE]');
}

/** Reads JSON, or a stream of events whose words join with nothing between them. `error` is an event that reports one. */
export function readAnswer(
  shape: z.ZodType<Answer>,
  text: string,
  contentType: string | null,
): Answer & { error?: unknown } {
  const isStream = contentType?.startsWith('text/event-stream');
  const values = (isStream ? eventsIn(text) : [text]).map(tryParseJson);
  const answers = values.flatMap((value) => shape.safeParse(value).data ?? []);
  return {
    words: joined(...answers.map(({ words }) => words)),
    tokens: answers.findLast(({ tokens }) => tokens)?.tokens,
    error: isStream ? values.find((value) => isRecord(value) && value.error) : undefined,
  };
}
