import { z } from 'zod';
import type { Model } from './model';

export const usageSchema = z.object({
  /** How many times the model was asked. */
  turns: z.int(),
  input_tokens: z.int(),
  output_tokens: z.int(),
  /** At list prices, unless the provider stated it. Absent for a model whose price is not known. */
  cost_usd: z.number().optional(),
});
export type Usage = z.output<typeof usageSchema>;

/** The cached tokens are a part of `input_tokens`. */
export type Tokens = Record<'input_tokens' | 'output_tokens', number> &
  Partial<Record<'cache_read_tokens' | 'cache_write_tokens', number | undefined>>;

type Priced = Pick<Model, 'name' | 'url'> & Partial<Pick<Model, 'provider'>>;

/** From the table that `@pydantic/genai-prices` bundles. At an address that it doesn't know, the name alone decides. */
export async function costOf({ provider, name, url }: Priced, tokens: Tokens): Promise<number | undefined> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  const price =
    calcPrice(tokens, name, provider?.priceId ? { providerId: provider.priceId } : { providerApiUrl: url }) ??
    calcPrice(tokens, name.replace(/.*\//, ''));
  return price?.total_price;
}

export const hasPrice = async (model: Priced): Promise<boolean> =>
  model.provider?.priceId === 'openrouter' ||
  (await costOf(model, { input_tokens: 1, output_tokens: 1 })) !== undefined;

/** Nothing when there is none. */
export function totalUsage(usages: (Usage | undefined)[]): Usage | undefined {
  const given = usages.filter((usage) => usage !== undefined);
  const sum = (key: keyof Usage): number => given.reduce((total, usage) => total + (usage[key] ?? 0), 0);
  if (given.length === 0) return undefined;
  return {
    turns: sum('turns'),
    input_tokens: sum('input_tokens'),
    output_tokens: sum('output_tokens'),
    cost_usd: given.some(({ cost_usd }) => cost_usd !== undefined) ? Number(sum('cost_usd').toFixed(9)) : undefined,
  };
}
