import { compile } from 'html-to-text';
import { LIMITS } from '@/lib/base/limits';
import { isCurrency, parseAmount, toDecimal } from '@/lib/base/money';
import { quoted } from '@/lib/base/refusal';
import type { Product, Variant } from '@/lib/services/shop/catalog/product';
import { badFile, type Row } from './table';

const DEFAULT_CURRENCY = 'EUR';
const SYMBOLS: Record<string, string> = { '€': 'EUR', '£': 'GBP', $: 'USD' };
const NAME_LENGTH = 255;
const DESCRIPTION_LENGTH = 5000;
const MOST_STOCK = 1_000_000_000;
const ROWS_NAMED = 5;

const plainText = compile({
  wordwrap: false,
  limits: { maxDepth: 100 },
  selectors: [
    { selector: 'a', options: { ignoreHref: true } },
    ...['img', 'script', 'style'].map((selector) => ({ selector, format: 'skip' })),
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: { uppercase: false } })),
    ...['tr', 'td', 'th'].map((selector) => ({ selector, format: 'block' })),
  ],
});

/** One line of text, with nothing in it that could reorder what a person is shown. */
export function nameIn<Name extends string>(row: Row<Name>, column: Name, most = NAME_LENGTH): string {
  const text = row
    .text(column)
    .replace(/\p{Bidi_Control}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (text.length > most) throw row.problem(column, `it has ${text.length} characters, and the limit is ${most}.`);
  return text;
}

export function requiredIn<Name extends string>(row: Row<Name>, column: Name, most = NAME_LENGTH): string {
  const text = nameIn(row, column, most);
  if (text === '') throw row.problem(column, 'it is empty.');
  return text;
}

/** Null for an empty cell. An oversold variant has none left. */
export function stockIn<Name extends string>(row: Row<Name>, column: Name): number | null {
  const text = row.text(column);
  if (text === '') return null;
  const whole = /^'?(-?\d+)(?:[.,]0{1,2})?$/.exec(text)?.[1];
  if (whole === undefined || Number(whole) > MOST_STOCK)
    throw row.problem(column, `${quoted(text)} must be a whole number up to ${MOST_STOCK}, with no separators.`);
  return Math.max(0, Number(whole));
}

/** A catalogue as it is being read, whatever the file's format. */
export class Draft {
  readonly products = new Map<string, Product>();
  private readonly rowOfVariant = new Map<string, number>();
  private readonly noted = new Map<string, number[]>();
  private notation: { currency: string; symbol: string; decimals: number } | undefined;
  private isCurrencyAssumed = false;

  constructor(private readonly askedCurrency: string | undefined) {}

  get currency(): string {
    return this.notation?.currency ?? DEFAULT_CURRENCY;
  }

  /** Rows with the same warning share one line. */
  note(warning: string, { number }: Pick<Row<string>, 'number'>): void {
    const rows = this.noted.get(warning) ?? [];
    rows.push(number);
    this.noted.set(warning, rows);
  }

  warnings(): string[] {
    const lines = [...this.noted].map(([warning, rows]) => {
      const more = rows.length > ROWS_NAMED ? ` and ${rows.length - ROWS_NAMED} more` : '';
      return `${rows.length > 1 ? 'Rows' : 'Row'} ${rows.slice(0, ROWS_NAMED).join(', ')}${more}: ${warning}`;
    });
    return this.isCurrencyAssumed
      ? [`No currency was given, so prices were read as ${this.currency}.`, ...lines]
      : lines;
  }

  rowOf(variantId: string): number | undefined {
    return this.rowOfVariant.get(variantId);
  }

  add<Name extends string>(row: Row<Name>, idColumn: Name, product: Product, variant: Variant): void {
    const twin = this.rowOf(variant.id);
    if (twin !== undefined) throw row.problem(idColumn, `row ${twin} is already the variant ${quoted(variant.id)}.`);
    if (variant.id.length > LIMITS.idLength)
      throw row.problem(idColumn, `the variant's id would be over the limit of ${LIMITS.idLength} characters.`);
    if (this.rowOfVariant.set(variant.id, row.number).size > LIMITS.catalogVariants)
      throw badFile(
        `Row ${row.number}: the file has more than ${LIMITS.catalogVariants} variants, which is the limit.`,
      );
    if (product.variants.push(variant) > LIMITS.productVariants)
      throw row.problem(idColumn, `its product has more than ${LIMITS.productVariants} variants, which is the limit.`);
    this.products.set(product.id, product);
  }

  description<Name extends string>(row: Row<Name>, column: Name, isHtml: boolean): string {
    const cell = row.text(column);
    const read = cell.slice(0, 20 * DESCRIPTION_LENGTH);
    const text = (isHtml && /[<&]/.test(read) ? plainText(read) : read).trim();
    if (text.length > DESCRIPTION_LENGTH || read !== cell)
      this.note(`the description was cut to at most ${DESCRIPTION_LENGTH} characters.`, row);
    return text.slice(0, DESCRIPTION_LENGTH).toWellFormed();
  }

  price<Name extends string>(row: Row<Name>, column: Name): number {
    const cell = requiredIn(row, column, 40).toUpperCase();
    const { currency, symbol, decimals } = this.notation ?? this.settleCurrency(cell);
    let typed = cell
      .replace(symbol, '')
      .replace(currency, '')
      .trim()
      .replace(/(?<=\d)[ '’](?=\d{3}(?!\d))/g, '');
    if (/^0+([.,]0+)?$/.test(typed)) return 0;
    // Shopify writes yen as 1500.00. Without decimals 1,500 has one reading, and with three so has 1.500.
    if (decimals === 0) typed = typed.replace(/[.,]0{1,2}$/, '').replace(/^([1-9]\d{0,2})[.,](\d{3})$/, '$1$2');
    if (decimals === 3 && /^\d+\.\d{3}$/.test(typed)) typed = `0${typed}`;
    const amount = parseAmount(typed, currency);
    if (amount.ok) return amount.minor;
    throw row.problem(column, `${quoted(row.text(column))} is not a clear price. ${amount.problem}`);
  }

  /** Unless the owner has said, the first price does. */
  private settleCurrency(price: string): NonNullable<Draft['notation']> {
    const mark = /[A-Z]{3}/.exec(price)?.[0] ?? SYMBOLS[/[€£$]/.exec(price)?.[0] ?? ''];
    const named = this.askedCurrency ?? (mark && isCurrency(mark) ? mark : undefined);
    const currency = named ?? DEFAULT_CURRENCY;
    const parts = new Intl.NumberFormat('en', {
      style: 'currency',
      currency,
      currencyDisplay: 'narrowSymbol',
    }).formatToParts(1);
    const symbol = parts.find(({ type }) => type === 'currency')?.value.toUpperCase() ?? currency;
    this.isCurrencyAssumed = named === undefined;
    this.notation = {
      currency,
      symbol: currency.includes(symbol) ? currency : symbol,
      decimals: toDecimal(1, currency).split('.')[1]?.length ?? 0,
    };
    return this.notation;
  }
}
