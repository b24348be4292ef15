import { parseCallerJson } from '@/lib/base/caller-json';
import { isRecord } from '@/lib/base/json';
import { type FeedRecord, textInTurns } from './records';
import { badFile, MAX_ROW_BYTES, tooLong } from './row';

type Fields = Record<string, unknown>;

const objectIn = (value: unknown): Fields => (isRecord(value) ? value : {});
const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The Agentic Commerce Protocol nests variants in their product, and gives prices in minor units. */
function flattened({ id, title, description, variants: _, ...product }: Fields, variant: Fields): Fields {
  const { price, list_price: _usual, availability, categories, condition, variant_options, ...rest } = variant;
  const { plain, html, markdown } = objectIn(description ?? variant.description);
  const { available, status } = objectIn(availability);
  const options = listIn(variant_options).map((option) => [objectIn(option).name, objectIn(option).value]);
  return {
    ...product,
    ...rest,
    item_group_id: id,
    item_group_title: title,
    title: options.length > 0 ? (title ?? variant.title) : (variant.title ?? title),
    description: plain ?? html ?? markdown ?? description,
    ...(isRecord(price) ? { price_minor: price.amount, currency: price.currency } : { price }),
    availability: available === false ? 'out_of_stock' : isRecord(availability) ? status : availability,
    product_type: objectIn(listIn(categories)[0]).value,
    condition: String(listIn(condition)[0] ?? condition ?? '').replace('secondhand', 'used'),
    variant_dict: Object.fromEntries(options),
  };
}

function textOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value).trim();
}

function recordsIn(product: unknown, number: number): FeedRecord[] {
  if (!isRecord(product)) throw badFile(`Line ${number} is not a JSON object. Put each product on one line.`);
  const { variants } = product;
  const flat = Array.isArray(variants) ? variants.map((variant) => flattened(product, objectIn(variant))) : [product];
  return flat.map((fields) => [number, Object.entries(fields).map(([name, value]) => [name, textOf(value)])]);
}

/** The variants of OpenAI's feed, which has a variant on each line, or a product with its variants. */
export async function* jsonLineRecords(file: Buffer): AsyncIterable<FeedRecord> {
  let [number, rest] = [0, ''];
  const parsed = (line: string): FeedRecord[] => {
    number += 1;
    return line.trim() === '' ? [] : recordsIn(parseCallerJson(line, `Line ${number}`), number);
  };
  for await (const text of textInTurns(file)) {
    const lines = (rest + text).split(/\n|\r(?!\n|$)/);
    rest = lines.pop() ?? '';
    for (const line of lines) yield* parsed(line);
    if (rest.length > MAX_ROW_BYTES) throw tooLong(`Line ${number + 1}`);
  }
  yield* parsed(rest);
}
