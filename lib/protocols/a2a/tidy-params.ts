import { z } from 'zod';
import { LIMITS } from '@/lib/base/limits';
import { Refusal } from '@/lib/base/refusal';
import { fieldName } from '@/lib/kernel/input/repair';

export type Dialect = '0.3' | '1.0';

const id = z.string().max(LIMITS.idLength).nullish();
const historyLength = z.int().min(0).nullish();
const object = z.record(z.string(), z.unknown());

const part = z.looseObject({
  text: z.string().nullish(),
  file: object.nullish(),
  metadata: object.nullish(),
  raw: z.string().nullish(),
});

const sendParams = z.looseObject({
  message: z.looseObject({
    messageId: id,
    taskId: id,
    contextId: id,
    role: z.enum(['user', 'agent', 'ROLE_USER', 'ROLE_AGENT']).nullish(),
    parts: z.array(part).min(1).max(LIMITS.messageParts),
    metadata: object.nullish(),
    extensions: z.array(z.string()).nullish(),
    referenceTaskIds: z.array(z.string()).nullish(),
  }),
  configuration: z.looseObject({ historyLength, acceptedOutputModes: z.array(z.string()).nullish() }).nullish(),
  metadata: object.nullish(),
});

const otherParams = z.looseObject({ id, historyLength, contextId: id });

const SEND_METHODS = ['message/send', 'message/stream', 'SendMessage', 'SendStreamingMessage'];

function check<Schema extends z.ZodType>(schema: Schema, params: unknown): z.output<Schema> {
  const result = schema.safeParse(params ?? {});
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 3)
    .map((issue) => `${fieldName(['params', ...issue.path])}: ${issue.message}.`);
  throw new Refusal('request_invalid', problems.join(' '), {
    hint: 'A message is {"message": {"parts": [{"kind": "text", "text": "help"}]}}. A task is named by {"id": "task_..."}.',
  });
}

function legacyPart(given: z.output<typeof part>): object {
  const content = given.text != null ? 'text' : given.data != null ? 'data' : given.file ? 'file' : undefined;
  if (!content) throw new Refusal('request_invalid', 'Each of params.message.parts needs text, data or file.');
  return { ...given, kind: content, metadata: given.metadata ?? undefined };
}

/** Fills in what people leave out of a hand-written request, and names what is wrong before the SDK trips on it. */
export function tidyParams(method: string, params: unknown, dialect: Dialect, newMessageId: () => string): object {
  if (!SEND_METHODS.includes(method)) {
    const checked = check(otherParams, params);
    return { ...checked, historyLength: checked.historyLength ?? undefined };
  }
  const { message, configuration, metadata, ...rest } = check(sendParams, params);
  const role = /agent/i.test(message.role ?? '') ? 'agent' : 'user';
  return {
    ...rest,
    metadata: metadata ?? undefined,
    configuration: configuration
      ? { ...configuration, historyLength: configuration.historyLength ?? undefined }
      : undefined,
    message: {
      ...message,
      messageId: message.messageId || newMessageId(),
      role: dialect === '0.3' ? role : `ROLE_${role.toUpperCase()}`,
      parts: dialect === '0.3' ? message.parts.map(legacyPart) : message.parts,
      metadata: message.metadata ?? undefined,
    },
  };
}
