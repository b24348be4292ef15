import { z } from 'zod';
import { isRecord } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import { invalidRequest } from '@/lib/base/refusal';
import { fieldName } from '@/lib/kernel/input/repair';

export type Dialect = '0.3' | '1.0';

const camelCase = (key: string): string => key.replace(/_([a-z])/g, (_match, letter: string) => letter.toUpperCase());

/** As in ProtoJSON, snake_case is taken and null is absent. Unlisted members are dropped, so the SDK meets nothing unchecked. */
function members<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const tidy = (given: unknown): unknown =>
    isRecord(given)
      ? Object.fromEntries(
          Object.entries(given).flatMap(([key, value]) => (value === null ? [] : [[camelCase(key), value]])),
        )
      : given;
  return z.preprocess(tidy, z.object(shape));
}

const id = z.string().max(LIMITS.idLength).optional();
const historyLength = z.int().min(0).optional();
const object = z.record(z.string(), z.unknown());

const text = z.string().optional();
// Never offered, so only its presence matters.
const push = object.transform(() => ({ url: '' })).optional();

const part = members({
  text,
  data: z.unknown().optional(),
  file: members({ bytes: text, uri: text, name: text, mimeType: text }).optional(),
  metadata: object.optional(),
  raw: text,
  url: text,
  filename: text,
  mediaType: text,
});

const sendParams = members({
  message: members({
    messageId: id,
    taskId: id,
    contextId: id,
    role: z.enum(['user', 'agent', 'ROLE_USER', 'ROLE_AGENT']).optional(),
    parts: z.array(part).min(1).max(LIMITS.messageParts),
    metadata: object.optional(),
    extensions: z.array(z.string()).optional(),
    referenceTaskIds: z.array(z.string()).optional(),
  }),
  configuration: members({
    historyLength,
    acceptedOutputModes: z.array(z.string()).optional(),
    pushNotificationConfig: push,
    taskPushNotificationConfig: push,
  }).optional(),
  metadata: object.optional(),
});

const otherParams = members({
  id,
  historyLength,
  contextId: id,
  status: z.union([z.string(), z.int()]).optional(),
  pageSize: z.int().optional(),
  pageToken: id,
  statusTimestampAfter: id,
  includeArtifacts: z.boolean().optional(),
});

const SEND_METHODS = ['message/send', 'message/stream', 'SendMessage', 'SendStreamingMessage'];

function check<Schema extends z.ZodType>(schema: Schema, params: unknown): z.output<Schema> {
  const result = schema.safeParse(params ?? {});
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 3)
    .map((issue) => `${fieldName(['params', ...issue.path])}: ${issue.message}.`);
  throw invalidRequest(
    problems.join(' '),
    'A message is {"message": {"parts": [{"kind": "text", "text": "help"}]}}. A task is named by {"id": "task_..."}.',
  );
}

function tidyPart(given: z.output<typeof part>, dialect: Dialect): object {
  const contents = dialect === '0.3' ? (['text', 'data', 'file'] as const) : (['text', 'data', 'raw', 'url'] as const);
  const kind = contents.find((content) => given[content] !== undefined);
  if (!kind) throw invalidRequest(`Each of params.message.parts needs one of ${contents.join(', ')}.`);
  return { ...given, kind };
}

/** Fills in what people leave out of a hand-written request, and names what is wrong before the SDK trips on it. */
export function tidyParams(method: string, params: unknown, dialect: Dialect, newMessageId: () => string): object {
  if (!SEND_METHODS.includes(method)) return check(otherParams, params);
  const { message, ...rest } = check(sendParams, params);
  const role = /agent/i.test(message.role ?? '') ? 'agent' : 'user';
  return {
    ...rest,
    message: {
      ...message,
      messageId: message.messageId || newMessageId(),
      role: dialect === '0.3' ? role : `ROLE_${role.toUpperCase()}`,
      parts: message.parts.map((given) => tidyPart(given, dialect)),
    },
  };
}
