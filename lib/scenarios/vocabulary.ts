import { z } from 'zod';
import { REFUSALS } from '@/lib/base/refusal';
import { FAULTS } from '@/lib/faults/armed';
import type { Topic } from '@/lib/kernel/effect-rules';
import type { EffectKind } from '@/lib/kernel/effects';
import { type Operation, operationsOf, type Service } from '@/lib/kernel/operation';
import { ENTRY_TYPES } from '@/lib/ledger/types';
import { type Matcher, meets, type Pattern } from './match';

export const CODES = Object.keys(REFUSALS);

const among = (names: string[]) => z.enum([...new Set(names)]);
const allows = (wanted: Matcher | undefined, name: string): boolean => wanted === undefined || meets(name, wanted);

/** Narrowed to what the pattern names, unless it names nothing that exists, which is then the thing to report. */
function narrowed<Item>(all: Item[], keep: (item: Item) => boolean): Item[] {
  const kept = all.filter(keep);
  return kept.length > 0 ? kept : all;
}

/** The topics that some operation attempts with this kind of effect. */
export function topicsFor(kind: EffectKind, services: readonly Service[]): Topic[] {
  const rules = operationsOf(services).flatMap(({ effects }) => effects);
  return [...new Map(rules.filter((rule) => rule.kind === kind).map(({ topic }) => [topic.name, topic])).values()];
}

/** The strings that a field of this name can hold, where its schema says only that it is a string. */
export function knownValues(field: string, services: readonly Service[]): string[] | undefined {
  const operations = (): string[] => operationsOf(services).map(({ name }) => name);
  const lists: Record<string, () => string[]> = {
    currency: () => Intl.supportedValuesOf('currency'),
    merchant_id: () => services.flatMap(({ merchantId }) => merchantId ?? []),
    agent: () => services.map(({ id }) => id),
    operation: operations,
    action: operations,
    reason: () => CODES,
    fault: () => Object.keys(FAULTS),
  };
  return Object.hasOwn(lists, field) ? lists[field]?.() : undefined;
}

/** What a check on the ledger can see of the entries that its pattern names. */
export function entrySchemas({ type: wanted }: Pattern): z.ZodObject[] {
  const type = among(Object.keys(ENTRY_TYPES));
  const quote = ENTRY_TYPES['quote.created'].facts;
  return narrowed(Object.entries(ENTRY_TYPES), ([name]) => allows(wanted, name)).map(([, { facts }]) =>
    z.object({ ...facts.shape, type, ...('quote_id' in facts.shape && { quote }) }),
  );
}

/** What a check on calls can see of the operations that its pattern names. */
export function callSchemas({ agent, operation: wanted }: Pattern, services: readonly Service[]): z.ZodObject[] {
  const offered = operationsOf(narrowed([...services], ({ id }) => allows(agent, id)));
  const common = {
    agent: z.string(),
    operation: among(offered.map(({ name }) => name)),
    protocol: z.enum(['a2a', 'mcp', 'rest', 'ucp', 'duffel', 'web']),
    result: among(['ok', ...CODES]),
  };
  const added = { description: z.string(), warnings: z.array(z.string()) };
  return narrowed(offered, ({ name }) => allows(wanted, name)).map(({ input, output }: Operation) =>
    z.object({ ...common, input, output: z.union([output, z.object(added)]) }),
  );
}
