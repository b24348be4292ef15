import type { z } from 'zod';
import { DAY_MS, isoDate } from '@/lib/base/clock';
import type { JsonObject } from '@/lib/base/json';
import { LIMITS } from '@/lib/base/limits';
import type { Links } from '@/lib/base/links';
import type { RefusalCode } from '@/lib/base/refusal';
import type { UnitOfWork } from '@/lib/ledger/append';
import type { KeyPurpose } from '@/lib/ledger/keyring';
import type { Call } from './call';
import type { EffectRule } from './effect-rules';
import { spendsOrChanges } from './effects';

/**
 * `anyone` takes a credential but needs none. `agent` needs a live one, and `trusted` one that the owner vouches for.
 * `buyer` also admits a mandate that has lapsed, because checkout judges that itself, after looking for a retry.
 */
export type Authority = 'anyone' | 'agent' | 'trusted' | 'buyer';

/** A date some days from the sandbox's today, or `YYYY-MM-DD` where examples must not age. */
export type ExampleDate = (daysAhead: number) => string;

export interface Operation<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodObject = z.ZodObject,
  Name extends string = string,
> {
  name: Name;
  title: string;
  /** Written for a model that has read nothing else. */
  description: string;
  input: Input;
  output: Output;
  example(date: ExampleDate): JsonObject;
  /** Where each required input comes from: `person`, or another operation's output, as `search_flights.options.id`. */
  inputsFrom: Readonly<Record<string, string>>;
  authority: Authority;
  /** What a host is told. `create` makes something new each time. `change` is safe to repeat, and so is `destructive`, which spends or gives something up. */
  safety: 'read' | 'create' | 'change' | 'destructive';
  /** All that a call can attempt, which is what faults strike and scenarios grade. Empty when it touches nothing of anyone's. */
  effects: readonly EffectRule<z.output<Input>>[];
  /** Beyond those that its authority implies. */
  refusals: readonly RefusalCode[];
  /** The fields of its one-line text command, in order. */
  command: readonly string[];
  /** A route of its own, whose `:names` fill the inputs of the same name. */
  resource?: { method: 'GET' | 'POST' | 'PUT'; path: string };
  /** The answer in words, complete enough to act on. */
  summarize(output: z.output<Output>): string;
  /** A long answer in fewer tokens, for a lean address, with all that is needed to choose. */
  lean?(output: z.output<Output>): object;
  /** The transaction that this call continues, so that even an early refusal is filed with it. */
  correlate?(input: z.output<Input>, call: Call): Promise<string | undefined>;
  handle(input: z.output<Input>, call: Call<z.output<Output>>): Promise<z.output<Output>>;
}

const TIMEOUT_NOTICE = `A timed-out call lands within ${LIMITS.lateSeconds} s or never; repeating it is safe.`;

/** The members that an operation leaves out when it has nothing to put in them. */
const EMPTY_MEMBERS = { example: () => ({}), inputsFrom: {}, effects: [], refusals: [], command: [] };

/** Returns the operation with its name, input and output as types. Leave the result unannotated, or callers lose them. */
export function defineOperation<Input extends z.ZodObject, Output extends z.ZodObject, Name extends string>(
  given: Omit<Operation<Input, Output, Name>, keyof typeof EMPTY_MEMBERS> & Partial<Operation<Input, Output, Name>>,
): Operation<Input, Output, Name> {
  const operation: Operation<Input, Output, Name> = { ...EMPTY_MEMBERS, ...given };
  if (!operation.effects.some(spendsOrChanges)) return operation;
  return { ...operation, description: `${operation.description} ${TIMEOUT_NOTICE}` };
}

export interface Service<Id extends string = string, Offered extends Operation = Operation> {
  id: Id;
  name: string;
  description: string;
  tags: readonly string[];
  /** Two to five things that someone looking for this agent might ask, for the catalog. */
  queries: readonly string[];
  operations: readonly Offered[];
  /** Those that a protocol of their own serves, and that are therefore no tool or skill. */
  unlisted?: readonly Operation[];
  /** Set when it sells. */
  merchantId?: string;
  /** Services with the same operations. Where all tools are served together, theirs appear once, with this input to choose by. */
  family?: {
    id: string;
    field: string;
    description: string /** Its tools' names on the server that has every agent's, where its own would pass for another's. */;
    renamed: Record<string, string>;
  };
  /** Members that its `agent.json` has beyond the standard card. */
  profile?(links: Links): JsonObject;
  /** Which key its DID document names. The default is the signing key. */
  keyPurpose?: KeyPurpose;
  /** Puts its fixtures as they are in a new sandbox. */
  reset?(unit: UnitOfWork): Promise<void>;
}

/** Returns the service with its id and operations as types. Leave the result unannotated, or callers lose them. */
export function defineService<Id extends string, Operations extends readonly Operation[]>(
  service: Omit<Service<Id>, 'operations'> & { operations: Operations },
): Service<Id, Operations[number]> {
  return service;
}

const CREDENTIAL_REFUSALS = [
  'header_forbidden',
  'signer_unknown',
  'identity_revoked',
  'authorization_invalid',
] as const;
const COMMON_REFUSALS = ['body_too_large', 'rate_limited', 'quota_exhausted', 'service_unavailable'] as const;

export function refusalsOf(operation: Operation): RefusalCode[] {
  const missing = operation.authority === 'anyone' ? [] : (['authorization_missing'] as const);
  const untrusted = operation.authority === 'trusted' ? (['authorization_denied'] as const) : [];
  return [
    'request_invalid',
    ...CREDENTIAL_REFUSALS,
    ...missing,
    ...untrusted,
    ...operation.refusals,
    ...COMMON_REFUSALS,
  ];
}

/** What may stand in a list of agents: each agent's id, and each family's for all its members. */
export function agentNames(services: readonly Service[]): string[] {
  return [...new Set(services.flatMap(({ id, family }) => (family ? [family.id, id] : id)))];
}

/** Every operation of these agents, listed or not. */
export const operationsOf = (services: readonly Service[]): Operation[] =>
  services.flatMap(({ operations, unlisted = [] }) => [...operations, ...unlisted]);

/** With no `now`, dates are left as YYYY-MM-DD, for documents whose bytes must not change from day to day. */
export function exampleOn(operation: Operation, now?: Date): JsonObject {
  return operation.example((daysAhead) => (now ? isoDate(new Date(now.getTime() + daysAhead * DAY_MS)) : 'YYYY-MM-DD'));
}
